import { editor, KeyCode, languages } from 'monaco-editor/editor';
import 'monaco-editor/editor/contrib/suggest/browser/suggestController';
import EditorWorker from 'monaco-editor/editor/editor.worker?worker';
import 'monaco-editor/features/clipboard/register';
import 'monaco-editor/features/codicon/register';
import 'monaco-editor/features/comment/register';
import 'monaco-editor/features/linesOperations/register';
import 'monaco-editor/features/multicursor/register';
import 'monaco-editor/features/placeholderText/register';
import 'monaco-editor/features/wordOperations/register';
import { useResults } from '../state/results';
import { themeOf, useSettings } from '../state/settings';
import { libraryNames } from '../worker/client';
import { complete } from './completions';
import { METRICS, PLACEHOLDER } from './metrics';
import './python-language';

export { editor, KeyCode, Selection, type IDisposable, type IRange } from 'monaco-editor/editor';

self.MonacoEnvironment = { getWorker: () => new EditorWorker() };

/** Monaco takes only hex colours. */
function hexOf(token: string): string {
  const probe = document.body.appendChild(document.createElement('i'));
  probe.style.color = `var(--${token})`;
  const channels = getComputedStyle(probe).color.match(/\d+/g)!;
  probe.remove();
  return `#${channels.map((channel) => Number(channel).toString(16).padStart(2, '0')).join('')}`;
}

/** Colour in the code means an axis, so syntax gets none. */
function applyTheme(): void {
  const [ink, muted] = [hexOf('ink'), hexOf('ink-muted')];
  editor.defineTheme('stridewise', {
    base: themeOf(useSettings.getState()) === 'dark' ? 'vs-dark' : 'vs',
    inherit: false,
    rules: [
      { token: '', foreground: ink },
      { token: 'keyword', fontStyle: 'bold' },
      { token: 'comment', foreground: muted },
      { token: 'string', foreground: muted },
    ],
    colors: {
      focusBorder: '#00000000',
      'editor.background': hexOf('card-raised'),
      'editor.foreground': ink,
      'editor.placeholder.foreground': muted,
      'editor.selectionBackground': hexOf('selection'),
      'editor.inactiveSelectionBackground': '#00000000',
      'editorCursor.foreground': ink,
      'editorSuggestWidget.background': hexOf('card'),
      'editorSuggestWidget.border': hexOf('line-strong'),
      'editorSuggestWidget.foreground': ink,
      'editorSuggestWidget.highlightForeground': hexOf('accent'),
      'editorSuggestWidget.focusHighlightForeground': hexOf('accent'),
      'editorSuggestWidget.selectedBackground': hexOf('selection'),
      'editorSuggestWidget.selectedForeground': ink,
      'list.hoverBackground': hexOf('chip'),
      'editorBracketHighlight.unexpectedBracket.foreground': ink,
      ...Object.fromEntries([1, 2, 3].map((depth) => [`editorBracketHighlight.foreground${depth}`, ink])),
    },
  });
  editor.setTheme('stridewise');
}

applyTheme();
useSettings.subscribe(applyTheme);

languages.registerCompletionItemProvider('python', {
  triggerCharacters: ['.'],
  async provideCompletionItems(model, { lineNumber, column }) {
    const before = model.getLineContent(lineNumber).slice(0, column - 1);
    const { typed, options } = complete(before, useResults.getState().variables, await libraryNames());
    const range = {
      startLineNumber: lineNumber,
      endLineNumber: lineNumber,
      startColumn: column - typed.length,
      endColumn: column,
    };
    return {
      // Asked again at each key, so that the list goes away once a name is whole.
      incomplete: true,
      suggestions: options.map(({ name, detail }) => ({
        label: { label: name, description: detail },
        insertText: name,
        kind: languages.CompletionItemKind.Variable,
        range,
      })),
    };
  },
});

// No suggestion is selected until the user picks one, which leaves Enter free. Tab takes the first.
editor.addKeybindingRule({
  keybinding: KeyCode.Tab,
  command: 'focusAndAcceptSuggestion',
  when: 'suggestWidgetVisible && !suggestWidgetHasFocusedSuggestion',
});

export function editorOptions(): editor.IStandaloneEditorConstructionOptions {
  return {
    ariaLabel: 'Code',
    placeholder: PLACEHOLDER,
    automaticLayout: true,
    editContext: false,
    // Tab indents here, so it must not also lead here. Enter does, from the cell.
    tabIndex: -1,

    fontFamily: getComputedStyle(document.body).getPropertyValue('--font-code'),
    fontSize: METRICS.fontSize,
    lineHeight: METRICS.lineHeight,
    padding: { top: METRICS.top, bottom: METRICS.top },
    lineDecorationsWidth: METRICS.side,
    lineNumbers: 'off',
    glyphMargin: false,
    folding: false,
    minimap: { enabled: false },
    guides: { indentation: false },
    renderLineHighlight: 'none',
    renderWhitespace: 'none',
    overviewRulerLanes: 0,
    scrollBeyondLastLine: false,
    scrollbar: {
      vertical: 'hidden',
      verticalScrollbarSize: 0,
      horizontalScrollbarSize: 6,
      ignoreHorizontalScrollbarInContentHeight: true,
      alwaysConsumeMouseWheel: false,
      useShadows: false,
    },

    detectIndentation: false,
    fixedOverflowWidgets: true,
    acceptSuggestionOnCommitCharacter: false,
    wordBasedSuggestions: 'off',
    quickSuggestions: { other: 'on', comments: 'off', strings: 'off' },
    suggest: { selectionMode: 'never', showIcons: false },
    suggestFontSize: 13,
    suggestLineHeight: 24,
  };
}
