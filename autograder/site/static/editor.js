// CodeMirror, set up for Python on a phone.

import { offerKeys } from "./page.js";

const [{ EditorState }, view, commands, language, { python }, { classHighlighter }] = await Promise
  .all([
    "@codemirror/state",
    "@codemirror/view",
    "@codemirror/commands",
    "@codemirror/language",
    "@codemirror/lang-python",
    "@lezer/highlight",
  ].map((name) => import(name)));
const { EditorView, keymap, lineNumbers } = view;

const KEYS_HEIGHT = 100;

offerKeys(".cm-content", (key, field) => {
  const editor = EditorView.findFromDOM(field);
  if (key in commands) commands[key](editor);
  else editor.dispatch(editor.state.replaceSelection(key), { scrollIntoView: true });
});

/**
 * @param {HTMLElement} parent
 * @param {string} label
 * @param {() => void} onChange
 * @param {() => void} onRun
 * @returns {{value: string}} Read and set like a text area.
 */
export function codeEditor(parent, label, onChange, onRun) {
  const run = { key: "Shift-Enter", run: () => (onRun(), true) };
  const extensions = [
    lineNumbers(),
    commands.history(),
    python(),
    language.indentUnit.of("    "),
    language.bracketMatching(),
    language.syntaxHighlighting(classHighlighter),
    keymap.of([run, commands.indentWithTab, ...commands.defaultKeymap, ...commands.historyKeymap]),
    EditorView.lineWrapping,
    EditorView.scrollMargins.of(() => ({ bottom: KEYS_HEIGHT })),
    EditorView.contentAttributes.of({ "aria-label": label }),
    EditorView.updateListener.of((/** @type {any} */ update) => update.docChanged && onChange()),
  ];
  const editor = new EditorView({ parent });
  return {
    get value() {
      return editor.state.doc.toString();
    },
    set value(doc) {
      editor.setState(EditorState.create({ doc, extensions }));
    },
  };
}
