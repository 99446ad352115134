// The dialog that names an entry, puts it in a collection, or moves it to the bin.

import { closeDialog, showDialog } from "../dialog.js";
import { h } from "../dom.js";
import { complain, tell } from "../redraw.js";
import { button } from "../widgets.js";
import { entryTitle } from "../words.js";
import { catalog, collectionsOf } from "./catalog.js";
import { edit, entryOf, isKept, moveToBin, restoreFromBin } from "./entries.js";

/** @param {EntryReference} reference */
export function showDetails(reference) {
  /** @type {Summary | undefined} It is read once, so that another tab cannot reset the fields. */
  let summary;
  showDialog("Name and collection", () => {
    summary ??= entryOf(reference)?.summary;
    return summary && form(reference, summary);
  });
}

/**
 * @param {EntryReference} reference
 * @param {Summary} summary
 */
function form(reference, summary) {
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const fields = new FormData(/** @type {HTMLFormElement} */ (event.target));
    const edits = /** @type {const} */ (["name", "collection"])
      .map((name) => ({ edit: name, text: String(fields.get(name)) }))
      .filter(({ edit, text }) => text !== (summary[edit] ?? ""));
    edit(reference, edits);
    closeDialog();
  };
  const discard = async () => {
    closeDialog();
    await moveToBin(reference.id);
    const action = () => restoreFromBin(reference.id).catch(complain);
    tell(`“${entryTitle(summary)}” is in the bin.`, { label: "Undo", action });
  };
  const field = (/** @type {string} */ label, /** @type {Props} */ props) =>
    h("label.field", null, h("span", null, label), h("input", { maxlength: 200, ...props }));
  const placeholder = entryTitle({ ...summary, name: null });
  const collections = collectionsOf(catalog().entries).map((value) => h("option", { value }));
  return h(
    "form",
    { onsubmit },
    field("Name", { name: "name", value: summary.name, placeholder, autofocus: true }),
    field("Collection", { name: "collection", value: summary.collection, list: "collections" }),
    h("datalist", { id: "collections" }, collections),
    h(
      "div.actions",
      null,
      h("button.primary", { type: "submit" }, "Save"),
      isKept(reference.id) &&
        button("Move to the bin", () => discard().catch(complain), { class: "danger" }),
    ),
  );
}
