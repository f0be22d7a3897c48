// Runs before the app, as a plain script in old syntax, so that a browser that can't run it is told why.
(() => {
  function problem() {
    if (!window.isSecureContext)
      return 'Huetrail needs a secure address: https://, or http://localhost on this device. Over plain HTTP, browsers withhold the hashing that tells photos apart.';
    const isRecent =
      'withResolvers' in Promise &&
      'difference' in Set.prototype &&
      'any' in AbortSignal &&
      CSS.supports('color', 'light-dark(red, red)');
    if (!isRecent)
      return 'This browser is too old for Huetrail, which needs Chrome or Edge 123, Firefox 128, Safari 17.5 (iOS 17.5), or later.';
    if (!('WebAssembly' in window))
      return 'Huetrail needs WebAssembly, which is switched off in this browser, as by Lockdown Mode or a strict security level.';
    return '';
  }

  if (!problem()) return;
  const message = document.createElement('p');
  message.setAttribute('role', 'alert');
  message.style.cssText = 'max-width: 32em; margin: 20vh auto; padding: 1em; font: 1.1em/1.5 sans-serif';
  message.textContent = problem();
  document.body.appendChild(message);
  window.stop();
})();
