import { type IndexMap, sourceCoordinate } from '../tensor/index-map';
import type { Moment } from '../tensor/moment';
import {
  type Coordinate,
  forEachCoordinate,
  ravel,
  sameShape,
  type Shape,
  sizeOf,
  unravel,
  upTo,
} from '../tensor/shape';
import { type Factor, Progression, Repetition } from './factor';
import { firstWhere } from './sorted';
import { Table } from './table';

/** Splits a map whose result is not empty. `x[rows[:, None], cols]` becomes two short tables. */
function factorise(map: IndexMap, moment: Moment): Factor[] {
  let groups: { sourceAxes: number[]; resultAxes: number[] }[] = [];
  map.rules.forEach((rule, sourceAxis) => {
    const steps = rule.kind === 'lookup' ? rule.index.layout.strides : rule.steps;
    const own = upTo(steps.length).filter((axis) => steps[axis] !== 0 && map.shape[axis] > 1);
    const joined = groups.filter((group) => group.resultAxes.some((axis) => own.includes(axis)));
    groups = groups.filter((group) => !joined.includes(group));
    groups.push({
      sourceAxes: ascending([...joined.flatMap((group) => group.sourceAxes), sourceAxis]),
      resultAxes: ascending([...joined.flatMap((group) => group.resultAxes), ...own]),
    });
  });
  const repeated = upTo(map.shape.length).filter((axis) => !groups.some((g) => g.resultAxes.includes(axis)));
  return [
    ...groups.map(({ sourceAxes, resultAxes }) => {
      const rule = map.rules[sourceAxes[0]];
      return rule.kind === 'affine' && sourceAxes.length === 1 && resultAxes.length <= 1
        ? new Progression(sourceAxes[0], rule, resultAxes, map.shape[resultAxes[0]] ?? 1)
        : new Table(map, moment, sourceAxes, resultAxes);
    }),
    ...repeated.map((axis) => new Repetition(axis, map.shape[axis])),
  ];
}

function ascending(axes: number[]): number[] {
  return [...new Set(axes)].sort((a, b) => a - b);
}

/** The result coordinates that land on one source element. */
export interface Hits {
  readonly count: number;
  /** The first and the last are those of row-major order, so the last is the write that wins. */
  at(nth: number): number[];
}

/** An IndexMap in both directions. The moment's blocks must be on the host. The inverse is built on first use. */
export class Provenance {
  private built: Factor[] | undefined;
  private reshapedHits: Float64Array[] | undefined;
  private readonly isEmpty: boolean;
  private readonly isReshaped: boolean;

  constructor(
    private readonly map: IndexMap,
    private readonly sourceShape: Shape,
    private readonly moment: Moment,
  ) {
    this.isEmpty = sizeOf(map.shape) === 0;
    this.isReshaped = !sameShape(map.domain, sourceShape);
  }

  sourceOf(result: Coordinate): number[] {
    return sourceCoordinate(this.map, this.sourceShape, result, (index, at) => this.moment.read(index, at));
  }

  /** How many source elements are selected at least once. */
  get distinct(): number {
    return this.isEmpty ? 0 : sizeOf(this.factors.map((factor) => factor.points));
  }

  hitsOn(source: Coordinate): Hits {
    const { factors } = this;
    const inDomain = this.toDomain(source);
    const found = factors.map((factor) => factor.agreeing(inDomain, factor.sourceAxes.length));
    const counts = found.map(([point, end], i) => (point < end ? factors[i].hitCount(point) : 0));
    return {
      count: this.isEmpty ? 0 : sizeOf(counts),
      at: (nth) => {
        const result = this.map.shape.map(() => 0);
        unravel(nth, counts).forEach((own, i) => factors[i].locateHit(found[i][0], own, result));
        return result;
      },
    };
  }

  /** How many distinct selected elements come before this one, in the source's row-major order. */
  rankOf(source: Coordinate): number {
    const inDomain = this.toDomain(source);
    const { factors } = this;
    const ranges = factors.map((factor) => [0, factor.points]);
    let [rank, agreeing] = [0, this.distinct];
    for (let axis = 0; axis < inDomain.length && agreeing > 0; axis++) {
      const owner = factors.findIndex((factor) => factor.sourceAxes.includes(axis));
      const [wideFirst, wideEnd] = ranges[owner];
      const [first, end] = factors[owner].agreeing(inDomain, factors[owner].sourceAxes.indexOf(axis) + 1);
      const perPoint = agreeing / (wideEnd - wideFirst);
      rank += (first - wideFirst) * perPoint;
      agreeing = (end - first) * perPoint;
      ranges[owner] = [first, end];
    }
    return rank;
  }

  /** The row-major position in the source of the selected element whose rank is `nth`. */
  nthSelected(nth: number): number {
    const { sourceShape } = this;
    return (
      firstWhere(sizeOf(sourceShape), (position) => this.rankOf(unravel(position, sourceShape)) > nth) - 1
    );
  }

  /** How many result elements come from `[start, end)` of a source axis. */
  hitsAlong(axis: number, start: number, end: number): number {
    if (this.isEmpty) return 0;
    if (this.isReshaped) {
      this.reshapedHits ??= this.countEveryHit();
      return this.reshapedHits[axis].subarray(start, end).reduce((sum, hits) => sum + hits, 0);
    }
    const owner = this.factors.find((factor) => factor.sourceAxes.includes(axis))!;
    const others = this.map.shape.filter((_, resultAxis) => !owner.resultAxes.includes(resultAxis));
    return owner.hitsAlong(axis, start, end) * sizeOf(others);
  }

  private get factors(): Factor[] {
    return (this.built ??= this.isEmpty ? [] : factorise(this.map, this.moment));
  }

  private toDomain(source: Coordinate): Coordinate {
    return this.isReshaped ? unravel(ravel(source, this.sourceShape), this.map.domain) : source;
  }

  /** Through a reshape, the source's axes are not those of the factors. */
  private countEveryHit(): Float64Array[] {
    const hits = this.sourceShape.map((length) => new Float64Array(length));
    forEachCoordinate(this.map.shape, (result) =>
      this.sourceOf(result).forEach((at, axis) => hits[axis][at]++),
    );
    return hits;
  }
}
