// Written into the page itself, since it must work when the other scripts cannot be downloaded.

/** Turns to the version that is stored for playing offline, if there is one; or else says what has failed. */
async function fallBack() {
  const address = new URL(location.href);
  const [message, isSaid] = [document.getElementById("message"), document.body.dataset.screen === "error"];
  if (message && !isSaid) message.textContent = message.dataset.failed ?? "";
  document.body.dataset.screen = "error";
  if (address.searchParams.has("stored") || !navigator.serviceWorker?.controller) return;
  address.searchParams.set("stored", "");
  if (await caches.match(new URL(".", address))) location.replace(address);
}

addEventListener("incomplete", fallBack);
addEventListener("error", ({ target }) => target instanceof HTMLScriptElement && fallBack(), true);
addEventListener("click", ({ target }) => target instanceof HTMLElement && target.id === "retry" && location.reload());
