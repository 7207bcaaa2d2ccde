/** The start. */

import {} from "./editor.js";
import {} from "./keys.js";
import {} from "./list.js";
import { load, show } from "./marks.js";
import { watch } from "./outbox.js";
import { $, isOffline, paint, painters, releaseKeys, start } from "./page.js";
import { at, next, resume, step } from "./queue.js";
import {} from "./saving.js";
import { connect } from "./server.js";
import { undo } from "./undo.js";

$("undo").onclick = undo;
$("back").onclick = () => step(-1);
$("forward").onclick = () => step(1);
$("next").onclick = next;
$("help").onclick = () => document.querySelector("#keys")?.closest("dialog")?.showModal();
for (const dialog of document.querySelectorAll("dialog")) dialog.onclose = releaseKeys;

addEventListener("popstate", resume);
painters.push(() => at.item || resume());
watch((change) => {
  if (change) show(change);
  paint();
});
document.body.classList.toggle("is-offline", isOffline);
if (start.data) load(start.data);
else connect();
