// The source of game-services.js: what the Game view and the library need of the browser, fetched with them.

export { addonListings, addonTexts, swapAddon } from "./addons.js";
export { connect } from "./connection.js";
export { canWatch, watchFolder } from "./folder.js";
export { forgetFile, keepFile, keptFile } from "./last-save.js";
export { askToKeepStorage, isStorageKept } from "./store.js";
export { examineUpload } from "./uploads.js";
