"""Skipping the points that cannot change cluster.

Centroids creep, and mostly straight on. A *band* holds the points whose verdict is not the same throughout a tube
around the path ahead; while the centroids stay in the tube, no other point needs a look. Bands nest: each holds a
fraction of the one before, for a shorter stretch of the path.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import compress
from operator import mul, sub

from tutor.maths.engine.fast.covering_radius import CoveringRadius
from tutor.maths.engine.fast.lanes import BLOCK, differences, positions
from tutor.maths.engine.fast.metrics import Form, Metric, Squared, length
from tutor.maths.engine.fast.scorer import UNSURE, BlockChange, LaneBlock, Scorer, Tube
from tutor.maths.engine.fast.table import Centre
from tutor.maths.engine.loop import UNPLACED

SMALLEST_SPLIT = 6000
"""The fewest points in a band that is narrowed. A smaller one is cheaper to score whole."""

_SAMPLE = 400
_SHARE = 0.2
"""The part of a band that the next is meant to hold. Like the other tuning here, it affects only speed."""
_TRIAL_STEPS, _FEWEST_STEPS, _MOST_STEPS = 8, 4, 200
_CALM = 60
"""No tube is tried just after more than one point in this many has moved."""
_PATIENCE = 10
"""The scores per point to work out before a tube is tried, which is about what the first tube costs."""
_SWERVE = 3
"""A tube is this many times as long as its radius."""

_EXPOSED = bytes(byte >> 7 for byte in range(256))
_LABEL = bytes(byte & 127 for byte in range(256))
_UNSURE, _UNKNOWN = bytes([UNSURE]), bytes([UNPLACED])


@dataclass(slots=True)
class _Band:
    indices: Sequence[int]
    blocks: list[LaneBlock]
    tube: Tube | None
    labels: list[bytes] | None = None
    """The last verdicts on each block, unless points have moved since."""
    sample: list[LaneBlock] | None = None
    wait: int = 0
    """Iterations until it is worth trying again to narrow this band."""
    scored: float = 1
    """The part of its points' scores that boxes did not spare, at the last look."""


class Bands:
    def __init__(self, scorer: Scorer, labels: bytearray) -> None:
        self.scorer = scorer
        self._labels = labels
        self._bands = [_Band(range(len(labels)), scorer.everything, None)]
        self._last_forms: list[Form] = []
        self._forms: dict[Centre, Form] = {}
        self._allowance = 0
        self._cover: CoveringRadius | None = None

    def forget(self) -> None:
        """Drops the inner bands, for when points have moved for some reason other than their verdicts."""
        del self._bands[1:]

    def _forms_of(self, centres: Sequence[Centre]) -> list[Form]:
        known, form = self._forms.get, self.scorer.metric.form
        forms = [known(centre) or form(centre) for centre in centres]
        self._forms = dict(zip(centres, forms))
        return forms

    def survey(self, centres: Sequence[Centre]) -> list[BlockChange]:
        """The blocks with a point that is UNSURE, or may not be in the cluster that its verdict names."""
        forms, bands, scorer = self._forms_of(centres), self._bands, self.scorer
        for depth, band in enumerate(bands):
            if band.tube and not _inside(band.tube, forms, scorer.metric):
                del bands[depth:]
                bands[-1].labels = None
                break
        band = bands[-1]
        before = band.labels or [_picked(self._labels, block.indices) for block in band.blocks]
        band.wait -= 1
        ready = band.wait <= 0 and len(band.indices) >= SMALLEST_SPLIT and scorer.effort > _PATIENCE * len(self._labels)
        tube = self._plan(band, forms) if ready and self._last_forms else None
        self._last_forms = forms
        effort = scorer.effort
        verdicts = scorer.verdicts(band.blocks, forms, tube)
        if tube:
            exposed: list[int] = []
            for block, found in zip(band.blocks, verdicts):
                if not found.isascii():
                    exposed += compress(block.indices, found.translate(_EXPOSED))
            bands.append(_Band(exposed, scorer.gather(exposed), tube))
            verdicts = [found.translate(_LABEL) for found in verdicts]
        elif band.tube:
            band.labels = [found.replace(_UNSURE, _UNKNOWN) for found in verdicts]
        else:
            band.scored = (scorer.effort - effort) / (len(band.indices) * len(forms))
        return [(block, old, new) for block, old, new in zip(band.blocks, before, verdicts) if old != new]

    def note_moves(self, count: int) -> None:
        """Takes note of how many points the last survey moved. If they are many, the next tube is put off."""
        band = self._bands[-1]
        if count * _CALM > len(band.indices) * band.scored:
            band.wait = 2

    def _plan(self, band: _Band, forms: list[Form]) -> Tube | None:
        """A tube that exposes about the wanted share of the band, if it would last long enough to pay."""
        band.sample = band.sample or self.scorer.gather(band.indices[:: len(band.indices) // _SAMPLE + 1])
        cover = 0
        if isinstance(self.scorer.metric, Squared):
            self._cover = self._cover or CoveringRadius(self.scorer, self._labels)
            cover = self._cover.radius(forms, refresh=band.tube is None) + len(forms[0])
        trial = self._tube(forms, _TRIAL_STEPS, cover)
        if trial is None:
            return None
        exposed = b"".join(self.scorer.verdicts(band.sample, forms, trial)).translate(_EXPOSED)
        steps = int(_TRIAL_STEPS * _SHARE * band.scored * len(exposed) / (exposed.count(1) + 1))
        if steps < _FEWEST_STEPS:
            band.wait = 1 + BLOCK * 4 // len(band.indices)
            return None
        return self._tube(forms, min(steps, _MOST_STEPS), cover) or trial

    def _tube(self, forms: list[Form], steps: int, cover: int) -> Tube | None:
        """The tube for `steps` more steps like the last, or None if its scores would overflow the lanes."""
        metric, step = self.scorer.metric, _changes(self._last_forms, forms)
        travel = steps * metric.drift(step)
        if isinstance(metric, Squared):
            end = [[x + steps * dx for x, dx in zip(*pair)] for pair in zip(forms, step)]
            radius = steps * metric.drift_near(step, forms, cover) // _SWERVE
        else:
            end, radius = forms, travel // 2
        radius += 2 * metric.error
        return Tube(forms, end, radius, cover) if travel + radius < self.scorer.reach else None

    def restless(self, at: int, centres: Sequence[Centre]) -> Iterator[int]:
        """The points of the block from `at` that may move while the caller moves them one at a time."""
        scorer, seen, forms = self.scorer, list(centres), self._forms_of(centres)
        error, end = scorer.metric.error, min(at + BLOCK, len(self._labels))
        tube = Tube(forms, forms, min(self._allowance + error, scorer.reach - 1))
        drift = 0
        (verdicts,) = scorer.verdicts([scorer.everything[at // BLOCK]], forms, tube)
        for position in positions(differences(verdicts, self._labels[at:end])):
            yield at + position
            if seen != centres:
                seen = list(centres)
                drift = max(drift, scorer.metric.drift(_changes(forms, self._forms_of(centres))))
                if drift + error > tube.radius:
                    self._allowance = 4 * drift
                    yield from range(at + position + 1, end)
                    return
        self._allowance = max(3 * drift, self._allowance * 7 // 8)


def _picked(labels: bytearray, indices: Sequence[int]) -> bytes:
    if isinstance(indices, range):
        return bytes(labels[indices.start : indices.stop])
    return bytes([labels[index] for index in indices])


def _changes(before: Sequence[Form], after: Sequence[Form]) -> list[Form]:
    return [list(map(sub, new, old)) for old, new in zip(before, after)]


def _inside(tube: Tube, forms: Sequence[Form], metric: Metric) -> bool:
    """Whether the forms, with their rounding error, are within the radius of the closest point on the tube's path."""
    gone, path = _changes(tube.start, forms), _changes(tube.start, tube.end)
    if not isinstance(metric, Squared):
        return metric.drift(gone) + metric.error <= tube.radius
    whole = sum([sum(map(mul, ahead, ahead[:-1])) for ahead in path]) or 1
    part = min(max(sum([sum(map(mul, so_far, ahead[:-1])) for so_far, ahead in zip(gone, path)]), 0), whole)
    along = 256 * part // whole
    aside = [[256 * x - along * y for x, y in zip(*pair)] for pair in zip(gone, path)]
    cover = tube.cover + max([length(change[:-1]) for change in gone]) + 3 * len(forms[0])
    return metric.drift_near(aside, forms, cover) <= 256 * (tube.radius - metric.error)
