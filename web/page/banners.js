// What the page says while its engine or its storage is not in order.

import { h } from "./dom.js";
import { isAbsent, isStaticSite, status } from "./engine.js";
import { saveBackup } from "./library/backup.js";
import { storageFault } from "./library/items.js";
import { complain } from "./redraw.js";
import { button } from "./widgets.js";

/** @type {Partial<Record<EngineStatus, string>>} */
const ENGINE_NEWS = {
  connecting: "The engine is loading…",
  loading:
    "The full engine is still arriving. You can play already, but values are rough, and files, reviews, lessons and practice must wait.",
  rough: "The full engine did not arrive, so values are rough. Reload to try again.",
  locked:
    "This browser has no key to the engine. Open the whole address that “outflank ui” printed, here. If you came by a link to a game, that game will then open.",
  gone: isStaticSite
    ? "The engine has gone away, or could not start. Your work is saved. Reload to try again."
    : "The engine has gone away. Your work is saved. Run “outflank ui” again, and open the address that it prints.",
};

export function banner() {
  const [news, fault] = [ENGINE_NEWS[status], storageFault()];
  if (isAbsent()) return h("p.banner.fault", { role: "alert" }, news);
  if (!fault) return news && h("p.banner", { role: "status" }, news);
  return h(
    "p.banner.fault",
    { role: "alert" },
    `Your work is not being saved. ${fault} `,
    button("Save a backup", () => saveBackup().catch(complain)),
  );
}

/**
 * Without an engine the last position stays, but nobody is to move and nothing can be done.
 * @param {Scene} scene
 * @returns {Scene}
 */
export function absentScene({ frame, game, ply, clocks }) {
  return { frame, game, ply, clocks, isIdle: true, controls: null, panel: null };
}
