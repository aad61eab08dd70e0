import { usePictureFocus, type LitTerm } from '../picture/focus';
import { editCell, focusCell, neighbourOf, useNotebook, type FocusRequest } from '../state/notebook';
import { termClass, type Marks, type Range, type TermMark } from './marks';
import { modelOf, setText } from './models';
import { editor, editorOptions, KeyCode, Selection, type IDisposable, type IRange } from './monaco';

const SCREEN_MARGIN = { top: 80, bottom: 40 };
/** The share of the window kept below the caret on entering a cell, where its picture will be. */
const PICTURE_ROOM = 0.45;

/** Monaco on one cell, joined to the notebook and to the cell's picture. */
export class CellEditor {
  private readonly model: editor.ITextModel;
  private readonly monaco: editor.IStandaloneCodeEditor;
  private readonly decorations: editor.IEditorDecorationsCollection;
  private readonly exits: IDisposable[];
  private terms: readonly TermMark[] = [];
  private hovered = false;

  constructor(
    private readonly host: HTMLElement,
    private readonly cellId: string,
    onCaret: (offset: number) => void,
  ) {
    this.model = modelOf(cellId);
    this.monaco = editor.create(host, { ...editorOptions(), model: this.model });
    this.decorations = this.monaco.createDecorationsCollection();
    this.exits = [this.exitBy(KeyCode.UpArrow, -1), this.exitBy(KeyCode.DownArrow, 1)];

    const reportCaret = (): void => onCaret(this.model.getOffsetAt(this.monaco.getPosition()!));
    this.monaco.onDidChangeModelContent(() => {
      const source = this.model.getValue();
      const cell = useNotebook.getState().notebook.cells.find(({ id }) => id === cellId);
      if (source !== cell?.source) editCell(cellId, source);
    });
    this.monaco.onDidFocusEditorText(reportCaret);
    this.monaco.onDidChangeCursorPosition(({ source }) => {
      if (!this.monaco.hasTextFocus()) return;
      reportCaret();
      if (source !== 'mouse') requestAnimationFrame(() => this.revealCaret());
    });
    this.monaco.onMouseMove(({ target }) => this.hover(this.termUnder(target)));
    this.monaco.onMouseLeave(() => this.hover(undefined));
  }

  show(source: string, { terms, hints, error }: Marks, lit: LitTerm | undefined): void {
    // It differs only if it was changed in another tab.
    setText(this.model, source);
    // Without this, a new line would scroll the editor until it noticed that it had grown.
    if (this.host.clientHeight !== this.monaco.getLayoutInfo().height) this.monaco.layout();
    this.terms = terms;
    const classOf = (mark: TermMark): string =>
      termClass(mark) + (lit?.operationId === mark.operationId && lit.term === mark.term ? ' code-lit' : '');
    this.decorations.set([
      ...terms.map((term) => this.decoration(term, { inlineClassName: classOf(term) })),
      ...(error ? [this.decoration(error, { inlineClassName: 'code-error' })] : []),
      ...hints.map(({ offset, text }) =>
        this.decoration(
          { start: offset, end: offset },
          {
            showIfCollapsed: true,
            // Monaco draws the caret where injected text starts, so a margin would move the caret too.
            before: {
              content: '  ',
              inlineClassName: 'code-gap',
              cursorStops: editor.InjectedTextCursorStops.Left,
            },
            after: {
              content: text,
              inlineClassName: 'code-hint',
              inlineClassNameAffectsLetterSpacing: true,
              cursorStops: editor.InjectedTextCursorStops.None,
            },
          },
        ),
      ),
    ]);
  }

  focus(target: FocusRequest['target']): void {
    if (target === 'text-start') this.monaco.setPosition(this.model.getPositionAt(0));
    if (target === 'text-end') this.monaco.setPosition(this.model.getFullModelRange().getEndPosition());
    this.monaco.focus();
    this.revealCaret(PICTURE_ROOM * innerHeight);
  }

  takeOver(anchor: number, caret: number): void {
    this.monaco.setSelection(
      Selection.fromPositions(this.model.getPositionAt(anchor), this.model.getPositionAt(caret)),
    );
    this.monaco.focus();
  }

  dispose(): void {
    this.hover(undefined);
    for (const exit of this.exits) exit.dispose();
    this.monaco.dispose();
  }

  private decoration(
    { start, end }: Range,
    options: editor.IModelDecorationOptions,
  ): editor.IModelDeltaDecoration {
    const range: IRange = Selection.fromPositions(
      this.model.getPositionAt(start),
      this.model.getPositionAt(end),
    );
    return { range, options };
  }

  /** An arrow key on the first or last line goes on to the next cell. */
  private exitBy(key: KeyCode, step: -1 | 1): IDisposable {
    const name = step < 0 ? 'caretOnFirstLine' : 'caretOnLastLine';
    const atEdge = this.monaco.createContextKey<boolean>(name, false);
    this.monaco.onKeyDown(() =>
      atEdge.set(this.monaco.getPosition()!.lineNumber === (step < 0 ? 1 : this.model.getLineCount())),
    );
    return this.monaco.addAction({
      id: name,
      label: 'Go to the next cell',
      keybindings: [key],
      keybindingContext: `${name} && !suggestWidgetVisible && !editorHasSelection`,
      run: () => {
        const neighbour = neighbourOf(this.cellId, step);
        if (neighbour?.type === 'code') focusCell(neighbour.id, step < 0 ? 'text-end' : 'text-start');
        else if (neighbour) focusCell(neighbour.id, 'cell');
      },
    });
  }

  /** The editor is as tall as its text, so it is the page that has to follow the caret. */
  private revealCaret(roomBelow = SCREEN_MARGIN.bottom): void {
    if (!this.monaco.hasTextFocus()) return;
    const { top, height } = this.monaco.getScrolledVisiblePosition(this.monaco.getPosition()!)!;
    const y = this.host.getBoundingClientRect().top + top;
    scrollBy(0, Math.min(0, y - SCREEN_MARGIN.top) + Math.max(0, y + height + roomBelow - innerHeight));
  }

  private termUnder({ element, position }: editor.IMouseTarget): TermMark | undefined {
    if (!position || !element?.classList.contains('code-term')) return undefined;
    const offset = this.model.getOffsetAt(position);
    return this.terms.find(({ start, end }) => start <= offset && offset <= end);
  }

  private hover(mark: TermMark | undefined): void {
    if (!mark && !this.hovered) return;
    this.hovered = mark !== undefined;
    const lit = mark && { cellId: this.cellId, operationId: mark.operationId, term: mark.term };
    usePictureFocus.getState().setLitTerm(lit);
  }
}
