const SILENCE_MS = 15_000; // three missed beats
const RETRY_MS = 2000;

export const CONNECTION_LOST = "The connection to the desk is lost, so this page may be out of date. Trying again…";

export class ApiError extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

let clockSkew = 0;

/** The server's time, since the reader's own clock may be wrong. */
export const now = () => Date.now() + clockSkew;

export const matchPath = (id) => `api/matches/${encodeURIComponent(id)}`;

export async function request(path, { method = "GET", body, timeout = SILENCE_MS } = {}) {
  try {
    const response = await fetch(path, {
      method,
      headers: { "X-Requested-With": "viewer", ...(body && { "Content-Type": "application/json" }) },
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(timeout),
    });
    clockSkew = Date.parse(response.headers.get("Date")) - Date.now() || 0;
    const json = response.headers.get("Content-Type")?.includes("json");
    const content = await (json ? response.json() : response.text());
    if (response.ok) return content;
    throw new ApiError(response.status, content.detail ?? `The desk answered with status ${response.status}.`);
  } catch (error) {
    throw error instanceof ApiError ? error : new ApiError(0, "The desk cannot be reached.");
  }
}

/** Follow a match until `signal` aborts. A hidden tab lets go, since browsers allow six connections to a host. */
export function follow(id, signal, on) {
  let source, timer;
  const close = () => {
    source?.close();
    clearTimeout(timer);
  };
  const lost = () => {
    close();
    timer = setTimeout(open, RETRY_MS);
    on.lost();
  };
  const heard = (handle) => (event) => {
    clearTimeout(timer);
    timer = setTimeout(lost, SILENCE_MS);
    handle(JSON.parse(event.data));
  };
  function open() {
    close();
    if (document.hidden) return;
    source = new EventSource(`${matchPath(id)}/stream?full=true`);
    timer = setTimeout(lost, SILENCE_MS);
    source.onerror = lost;
    source.onmessage = heard(on.article);
    for (const name of ["lines", "deliveries", "beat"]) source.addEventListener(name, heard(on[name]));
  }
  document.addEventListener("visibilitychange", open, { signal });
  signal.addEventListener("abort", close);
  open();
}
