// Talking to the server. Every failure becomes an Error whose message can be shown.

const UNREACHED = "The desk did not answer, so this was not saved. If it was restarted, open the new link that it printed.";

export async function send(address, fields) {
  const body = fields instanceof FormData ? fields : new FormData();
  if (body !== fields) for (const [name, value] of Object.entries(fields ?? {})) body.append(name, value);
  const response = await fetch(address, fields ? { method: "POST", body } : {}).catch(() => null);
  if (response?.ok) return response;
  const reply = await response?.json().catch(() => null);
  throw Object.assign(new Error(reply?.error ?? UNREACHED), { isConflict: response?.status === 409, status: response?.status ?? 0 });
}

export async function ask(address, fields) {
  return (await send(address, fields)).json();
}

// Runs a job one at a time. Calls made meanwhile lead to one more run, which sees the latest state.
export function oneAtATime(job) {
  let running = null;
  let isWanted = false;
  return () => {
    isWanted = true;
    running ??= (async () => {
      await null;
      try {
        while (isWanted) {
          isWanted = false;
          await job();
        }
      } finally {
        running = null;
      }
    })();
    return running;
  };
}
