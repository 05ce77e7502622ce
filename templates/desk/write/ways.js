// Keys of which a problem gives just one, such as points or distances.
import { isEmpty } from "./values.js";

// By path: the way last chosen, which may have no value yet, and what the other ways held.
const chosen = new Map();
const aside = new Map();

export function forgetWays() {
  chosen.clear();
  aside.clear();
}

// `moved` gives each path's new keys from its old ones, or nothing where it has gone.
export function moveWays(moved) {
  for (const byPath of [chosen, aside]) {
    const entries = [...byPath].map(([path, value]) => [moved(path.split("."))?.join("."), value]);
    byPath.clear();
    for (const [path, value] of entries) if (path !== undefined) byPath.set(path, value);
  }
}

export function putAside(place, cause = null) {
  if (!isEmpty(place.value)) aside.set(place.path, { value: place.value, cause });
  place.put(null);
}

export function bringBack(place, otherwise = null) {
  if (isEmpty(place.value)) place.put(aside.get(place.path)?.value ?? otherwise);
  aside.delete(place.path);
}

export const whyAside = (place) => aside.get(place.path)?.cause;

export const chooseWay = (place, way) => chosen.set(place.path, way);

// The first of `ways` that has a value.
export function wayOf(place, ways, usual) {
  const given = ways.filter((way) => !isEmpty(place.at(way).value));
  const last = ways.includes(chosen.get(place.path)) ? chosen.get(place.path) : null;
  const way = given.includes(last) || !given.length ? last ?? usual : given[0];
  chooseWay(place, way);
  return way;
}
