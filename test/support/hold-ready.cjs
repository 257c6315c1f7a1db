// Loaded into Electron before the app. Playwright can wait for ever on a window that opens while it is
// still attaching, and it holds the app back only when it finds Electron's program by itself.
const { app } = require('electron');

const { promise, resolve } = Promise.withResolvers();
const ready = Promise.all([app.whenReady(), promise]);
app.whenReady = () => ready;
globalThis.releaseApp = resolve;
