import type { ASTNode, ExprNode, StmtNode } from 'py-ast';
import { PyError } from '../errors';
import type { Snippet, Span } from '../span';

export type Node<Kind> = Extract<ExprNode | StmtNode, { nodeType: Kind }>;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** Turns the parser's lines and columns into spans. */
export class Source {
  private readonly lineStarts = [0];
  private readonly isAscii: boolean;

  constructor(
    readonly text: string,
    readonly origin: string,
  ) {
    for (const { index } of text.matchAll(/\n/g)) this.lineStarts.push(index + 1);
    this.isAscii = !/\P{ASCII}/u.test(text);
  }

  /** The parser counts columns in UTF-8 bytes, as CPython does. */
  offset(line: number, column: number): number {
    const start = this.lineStarts[line - 1] ?? this.text.length;
    if (this.isAscii) return Math.min(start + column, this.text.length);
    const bytes = encoder.encode(this.text.slice(start, start + column));
    return start + decoder.decode(bytes.subarray(0, column)).length;
  }

  range(start: number, end: number): Span {
    return { origin: this.origin, start, end };
  }

  span({ lineno, col_offset, end_lineno, end_col_offset }: ASTNode): Span {
    return this.range(this.offset(lineno!, col_offset!), this.offset(end_lineno!, end_col_offset!));
  }

  snippet(node: ASTNode): Snippet {
    const span = this.span(node);
    return { span, text: this.text.slice(span.start, span.end) };
  }

  invalid(node: ASTNode, message: string): PyError {
    return new PyError('SyntaxError', message, this.span(node));
  }
}
