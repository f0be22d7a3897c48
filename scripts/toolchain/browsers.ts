/** What the app and galleries are built for. `web/public/requirements.js` turns older browsers away. */
export const OLDEST_BROWSERS = ['chrome123', 'firefox128', 'safari17.5'];
