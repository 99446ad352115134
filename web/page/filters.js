// Choosing among the loaded games. Explore, the list of games and a player's record share the choice.

import { query } from "./answers.js";
import { fieldValue, h } from "./dom.js";
import { icon } from "./icons.js";
import { loaded } from "./loaded.js";
import { redraw } from "./redraw.js";
import { button, choice, select } from "./widgets.js";
import { count, sideName } from "./words.js";

export let areFiltersShown = false;
/** @type {{field: NameField, typed: string, offers: Completion[], active: number} | null} */
let typing = null;

/** @param {GameFilter} changes */
function change(changes) {
  loaded.filter = { ...loaded.filter, ...changes };
  if (!loaded.filter.player) loaded.filter.color = null;
  typing = null;
  redraw();
}

/** The filter in words, such as "Ada as Black · 2020-2025". Empty if it lets every game through. */
export function filterText() {
  const { player, color, years, event } = loaded.filter;
  const who = player && color ? `${player} as ${sideName(color)}` : player;
  return [who, years, event].filter(Boolean).join(" · ");
}

export function filterButton() {
  const toggle = () => {
    areFiltersShown = !areFiltersShown;
    redraw();
  };
  const props = { class: "small", "aria-expanded": areFiltersShown };
  return button([icon("filter"), "Filter"], toggle, props);
}

/** @param {Child} player The player's field, unless the view shows that elsewhere. */
export function filterForm(player) {
  const { filter } = loaded;
  /** @type {[Side | "", string][]} */
  const colours = [
    ["", "Either"],
    ["X", "Black"],
    ["O", "White"],
  ];
  const setColour = (/** @type {Side | ""} */ color) => change({ color: color || null });
  return h(
    "div.form.filters",
    null,
    player,
    filter.player && choice("The player’s colour", filter.color ?? "", colours, setColour),
    nameField("event"),
    yearFields(),
  );
}

function yearFields() {
  const years = query("loaded", {}).result?.years ?? [];
  const [earliest, latest] = [years[0], years.at(-1)];
  if (!earliest || !latest) return null;
  const [first = earliest, last = latest] = loaded.filter.years?.split("-").map(Number) ?? [];
  const options = years.map((year) => /** @type {[number, string]} */ ([year, String(year)]));
  const set = (/** @type {number} */ from, /** @type {number} */ to) =>
    change({ years: from === earliest && to === latest ? null : `${from}-${to}` });
  return h(
    "div.years",
    null,
    select("From", first, options, (year) => set(Number(year), Math.max(Number(year), last))),
    select("To", last, options, (year) => set(Math.min(first, Number(year)), Number(year))),
  );
}

/**
 * A field that offers names as they are typed. A player must be picked from those, so that
 * namesakes are never taken for one person. For an event, Enter also takes a part of a name.
 * @param {NameField} field
 */
export function nameField(field) {
  const edit = typing?.field === field ? typing : null;
  const arrived = edit && query("names", { field, typed: edit.typed }).result;
  if (edit && arrived) edit.offers = arrived;

  const pick = (/** @type {string} */ name) => change({ [field]: name.trim() || null });
  const oninput = (/** @type {Event} */ event) => {
    const typed = fieldValue(event);
    if (!typed) pick("");
    typing = { field, typed, offers: edit?.offers ?? [], active: -1 };
    redraw();
  };
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    // This may be the handler of an earlier drawing, which stays while the next waits for the engine.
    const edit = typing;
    if (edit?.field !== field) return;
    const { typed, offers, active } = edit;
    const arrived = query("names", { field, typed }).result;
    const only = arrived?.length === 1 ? arrived[0]?.name : undefined;
    const name = offers[active]?.name ?? (field === "event" || !typed ? typed : only);
    if (event.key === "Enter" && name !== undefined) pick(name);
    else if (event.key === "ArrowDown" || event.key === "Enter")
      edit.active = Math.min(active + 1, offers.length - 1);
    else if (event.key === "ArrowUp") edit.active = Math.max(active - 1, -1);
    else if (event.key === "Escape") typing = null;
    else return;
    event.preventDefault();
    redraw();
  };
  const id = `${field}-offers`;
  const offer = (/** @type {Completion} */ { name, games }, /** @type {number} */ index) =>
    h(
      "li",
      {
        id: `${id}-${index}`,
        role: "option",
        "aria-selected": index === edit?.active,
        onclick: () => pick(name),
      },
      h("bdi", null, name),
      h("span.note", null, count(games, "game")),
    );
  const label = field === "player" ? "Player" : "Event";
  // The field must keep the focus, or the list would close before the click arrived.
  const onmousedown = (/** @type {Event} */ event) => event.preventDefault();
  return h(
    "div.combobox",
    null,
    h("input", {
      type: "search",
      role: "combobox",
      autocomplete: "off",
      spellcheck: "false",
      placeholder: `Any ${field}`,
      value: edit?.typed ?? loaded.filter[field] ?? "",
      "aria-label": label,
      "aria-autocomplete": "list",
      "aria-controls": id,
      "aria-expanded": Boolean(edit),
      "aria-activedescendant": edit && edit.active >= 0 ? `${id}-${edit.active}` : null,
      onclick: oninput,
      oninput,
      onkeydown,
      onblur: () => change({}),
    }),
    edit &&
      h(
        "ul",
        { id, role: "listbox", "aria-label": `${label}s`, onmousedown },
        edit.offers.map(offer),
        arrived?.length === 0 &&
          h("li.note", { role: "option", "aria-disabled": true }, `No such ${field} is loaded`),
      ),
  );
}
