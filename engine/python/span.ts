/** A range of source text, in UTF-16 offsets. `origin` names the cell or file that holds it. */
export interface Span {
  readonly origin: string;
  readonly start: number;
  readonly end: number;
}

export interface Snippet {
  readonly span: Span;
  readonly text: string;
}
