// Calls to the API. The secret comes in the first address, and from then on is in no address that a user sees.

const [, opened, given] = location.pathname.match(/^(.*?)(?:\/k\/([^/]+)\/|\/page)$/);
const key = `cybridge secret ${opened}`; // unlike a cookie, this is not sent to other ports of the same host
if (given) {
  localStorage.setItem(key, given);
  history.replaceState(null, "", `${opened}/page`);
}
const secret = localStorage.getItem(key) ?? "none";

const address = (path) => `${opened}/k/${secret}/api/v1/${path}`;

/** The answer as JSON. An Error carries the service's own message, and the remedies that it names. */
export function api(method, path, body = null, { onprogress = null, signal } = {}) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest(); // fetch() cannot report an upload's progress
    request.open(method, address(path));
    request.responseType = "json";
    request.upload.onprogress = onprogress;
    request.onerror = () => reject(new Error("The service does not answer. Is 'cybridge serve' still running?"));
    request.onabort = () => reject(signal.reason);
    request.onload = () =>
      request.status < 400
        ? resolve(request.response)
        : reject(Object.assign(new Error(`The server answered ${request.status}.`), request.response));
    signal?.addEventListener("abort", () => request.abort());
    if (body && !(body instanceof FormData)) {
      request.setRequestHeader("Content-Type", "application/json");
      body = JSON.stringify(body);
    }
    request.send(body);
  });
}

/** A list is a field given several times, in a query as in a form. */
export const pairs = (fields) =>
  Object.entries(fields).flatMap(([name, value]) => [value ?? []].flat().map((one) => [name, one]));

export const query = (fields) => `?${new URLSearchParams(pairs(fields))}`;

export function form(fields) {
  const data = new FormData();
  for (const pair of pairs(fields)) data.append(...pair);
  return data;
}

/** A file, as a Blob, and what the service remarks on it. */
export async function download(path, signal) {
  const response = await fetch(address(path), { signal });
  if (!response.ok) throw Object.assign(new Error(), await response.json());
  return { file: await response.blob(), notes: JSON.parse(response.headers.get("Cybridge-Notes") ?? "[]") };
}
