import type { Affine } from '../tensor/index-map';
import type { Coordinate } from '../tensor/shape';

/**
 * A part of an IndexMap that shares no axis with the rest, so that it can be inverted alone.
 * Its *points* are the distinct coordinates that it reaches on its source axes, numbered in row-major order.
 */
export interface Factor {
  /** Ascending. */
  readonly sourceAxes: readonly number[];
  readonly resultAxes: readonly number[];
  readonly points: number;
  /** The points that agree with `source` on the first `depth` source axes. `first` counts those before them. */
  agreeing(source: Coordinate, depth: number): [first: number, end: number];
  hitCount(point: number): number;
  /** Fills in this factor's axes of a point's `nth` result coordinate, in row-major order. */
  locateHit(point: number, nth: number, result: number[]): void;
  /** How many of its result coordinates land in `[start, end)` of a source axis. */
  hitsAlong(sourceAxis: number, start: number, end: number): number;
}

/** One source axis that is constant, or steps along one result axis. Everything is in closed form. */
export class Progression implements Factor {
  readonly sourceAxes: readonly number[];
  private readonly step: number;
  private readonly lowest: number;

  constructor(
    sourceAxis: number,
    rule: Affine,
    readonly resultAxes: readonly number[],
    readonly points: number,
  ) {
    this.sourceAxes = [sourceAxis];
    this.step = resultAxes.length > 0 ? rule.steps[resultAxes[0]] : 1;
    this.lowest = Math.min(rule.start, rule.start + (points - 1) * this.step);
  }

  agreeing(source: Coordinate, depth: number): [number, number] {
    const at = source[this.sourceAxes[0]];
    return depth === 0 ? [0, this.points] : [this.pointsBelow(at), this.pointsBelow(at + 1)];
  }

  hitCount(): number {
    return 1;
  }

  locateHit(point: number, _nth: number, result: number[]): void {
    for (const axis of this.resultAxes) result[axis] = this.step > 0 ? point : this.points - 1 - point;
  }

  hitsAlong(_sourceAxis: number, start: number, end: number): number {
    return this.pointsBelow(end) - this.pointsBelow(start);
  }

  private pointsBelow(limit: number): number {
    return Math.max(0, Math.min(this.points, Math.ceil((limit - this.lowest) / Math.abs(this.step))));
  }
}

/** A result axis that no source coordinate depends on, as after `None` or a broadcast. */
export class Repetition implements Factor {
  readonly sourceAxes = [];
  readonly resultAxes: readonly number[];
  readonly points = 1;

  constructor(
    resultAxis: number,
    private readonly length: number,
  ) {
    this.resultAxes = [resultAxis];
  }

  agreeing(): [number, number] {
    return [0, 1];
  }

  hitCount(): number {
    return this.length;
  }

  locateHit(_point: number, nth: number, result: number[]): void {
    result[this.resultAxes[0]] = nth;
  }

  hitsAlong(): number {
    return this.length;
  }
}
