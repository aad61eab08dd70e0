import { type IndexMap, wrap } from '../tensor/index-map';
import { denseLayout, positionOf } from '../tensor/layout';
import type { Moment } from '../tensor/moment';
import { type Coordinate, forEachCoordinate, type Shape, sizeOf, unravel } from '../tensor/shape';
import type { Factor } from './factor';
import { allocateKeys, firstWhere, type Keys, sortKeys } from './sorted';

/** Source axes that are looked up or move together, inverted by listing where each result coordinate lands. */
export class Table implements Factor {
  readonly points: number;
  private readonly resultShape: Shape;
  private readonly sourceShape: Shape;
  private readonly keyStrides: readonly number[];
  /** Each point's row-major position in `sourceShape`, ascending. */
  private readonly keys: Keys;
  /** Row-major positions in `resultShape`, grouped by point. Absent if they were in that order already. */
  private readonly order: Uint32Array | undefined;
  /** Where each point's group starts in `order`. Absent if no point is hit twice. */
  private readonly starts: Uint32Array | undefined;
  private readonly hitsBelow = new Map<number, Uint32Array>();

  constructor(
    map: IndexMap,
    moment: Moment,
    readonly sourceAxes: readonly number[],
    readonly resultAxes: readonly number[],
  ) {
    this.resultShape = resultAxes.map((axis) => map.shape[axis]);
    this.sourceShape = sourceAxes.map((axis) => map.domain[axis]);
    this.keyStrides = denseLayout(this.sourceShape).strides;
    const { keys, order } = sortKeys(this.landings(map, moment), sizeOf(this.sourceShape));
    let points = 0;
    for (let i = 0; i < keys.length; i++) if (keys[i] !== keys[i - 1]) points++;
    if (points < keys.length) {
      this.starts = new Uint32Array(points + 1).fill(keys.length);
      for (let i = 0, point = 0; i < keys.length; i++) {
        if (point > 0 && keys[i] === keys[point - 1]) continue;
        this.starts[point] = i;
        keys[point++] = keys[i];
      }
    }
    this.points = points;
    this.keys = this.starts ? keys.slice(0, points) : keys;
    this.order = order;
  }

  agreeing(source: Coordinate, depth: number): [number, number] {
    if (depth === 0) return [0, this.points];
    let key = 0;
    for (let i = 0; i < depth; i++) key += source[this.sourceAxes[i]] * this.keyStrides[i];
    return [this.pointsBelow(key), this.pointsBelow(key + this.keyStrides[depth - 1])];
  }

  hitCount(point: number): number {
    return this.startOf(point + 1) - this.startOf(point);
  }

  locateHit(point: number, nth: number, result: number[]): void {
    const slot = this.startOf(point) + nth;
    const coordinate = unravel(this.order?.[slot] ?? slot, this.resultShape);
    this.resultAxes.forEach((axis, i) => (result[axis] = coordinate[i]));
  }

  hitsAlong(sourceAxis: number, start: number, end: number): number {
    const level = this.sourceAxes.indexOf(sourceAxis);
    if (level === 0) {
      const [stride] = this.keyStrides;
      return this.startOf(this.pointsBelow(end * stride)) - this.startOf(this.pointsBelow(start * stride));
    }
    const below = this.hitsBelow.get(level) ?? this.accumulate(level);
    return below[end] - below[start];
  }

  private landings(map: IndexMap, moment: Moment): Keys {
    const keys = allocateKeys(sizeOf(this.resultShape), sizeOf(this.sourceShape));
    const rowLength = this.resultShape.at(-1) ?? 1;
    const rows = this.resultShape.slice(0, -1);
    this.sourceAxes.forEach((axis, level) => {
      const rule = map.rules[axis];
      const walk = rule.kind === 'lookup' ? rule.index.layout : { strides: rule.steps, offset: rule.start };
      const strides = this.resultAxes.map((resultAxis) => walk.strides[resultAxis]);
      const step = strides.pop() ?? 0;
      const read = rule.kind === 'lookup' ? moment.reader(rule.index) : Number;
      const [length, keyStride] = [map.domain[axis], this.keyStrides[level]];
      forEachCoordinate(rows, (coordinate, row) => {
        const first = positionOf({ shape: rows, strides, offset: walk.offset }, coordinate);
        for (let i = 0; i < rowLength; i++) {
          keys[row * rowLength + i] += wrap(Number(read(first + i * step)), length) * keyStride;
        }
      });
    });
    return keys;
  }

  private accumulate(level: number): Uint32Array {
    const [length, stride] = [this.sourceShape[level], this.keyStrides[level]];
    const below = new Uint32Array(length + 1);
    for (let point = 0; point < this.points; point++) {
      below[(Math.floor(this.keys[point] / stride) % length) + 1] += this.hitCount(point);
    }
    for (let at = 1; at <= length; at++) below[at] += below[at - 1];
    this.hitsBelow.set(level, below);
    return below;
  }

  private startOf(point: number): number {
    return this.starts ? this.starts[point] : point;
  }

  private pointsBelow(key: number): number {
    return firstWhere(this.points, (point) => this.keys[point] >= key);
  }
}
