// Starts the service worker, and hears when it has fetched a newer version of the page.

import { createStore } from "./store";

export const hasUpdate = createStore(false);

export async function watchForUpdates(): Promise<void> {
  const { serviceWorker } = navigator;
  let isControlled = Boolean(serviceWorker.controller);
  serviceWorker.oncontrollerchange = () => {
    // The first worker holds the version that is already running.
    hasUpdate.set(isControlled);
    isControlled = true;
  };
  const registration = await serviceWorker.register("offline.js");
  // An installed page may stay open for weeks. Without a network the check fails, and the next return tries again.
  const check = (): unknown => document.hidden || registration.update().catch(() => undefined);
  document.addEventListener("visibilitychange", check);
  check();
}
