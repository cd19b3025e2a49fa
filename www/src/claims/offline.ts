let hasAsked = false;

/** The service worker leaves this page's files out until it is asked for them. */
export function keepForOffline(): void {
  const workers = navigator.serviceWorker;
  if (hasAsked || !workers) return;
  hasAsked = true;
  const ask = () => workers.ready.then(({ active }) => active?.postMessage("keep-claims"));
  // An older build's worker may still be the active one.
  workers.addEventListener("controllerchange", ask);
  void ask();
}
