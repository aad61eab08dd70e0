// Every shader is this frame around a program. All that depends on shapes or dtypes is a parameter.

export const WORKGROUP_SIZE = 256;
/** With the output and a scratch buffer, this stays within the 8 storage buffers that every adapter allows. */
export const INPUTS = 4;
/** Axes of length 1 are dropped, and a kernel visits fewer than 2^31 elements. */
const MAX_AXES = 31;
/** Room for a shape of rank 64 and a few numbers more. */
const SETTINGS = 68;

/** Where the fields of `Parameters` start, in words. */
export const FIELDS = { operands: 8, settings: 16, axes: 16 + SETTINGS } as const;
export const WORDS_PER_AXIS = 8;
export const PARAMETER_BYTES = 4 * (FIELDS.axes + MAX_AXES * WORDS_PER_AXIS);

/** An invocation runs `begin`, then `visit` for each of its elements, then `end`. */
export interface Program {
  readonly declarations?: string;
  /** Sees `invocation`. */
  readonly begin?: string;
  /** Sees `element`, the count in visiting order, and `at`, its positions. */
  readonly visit: string;
  readonly end?: string;
}

function input(k: number): string {
  return /* wgsl */ `
@group(0) @binding(${3 + k}) var<storage, read> input${k}: array<u32>;

// A buffer that is written cannot be bound a second time, so an input in the output's storage is read there.
fn word${k}(index: u32) -> u32 {
  if ((parameters.inputsInOutput & ${1 << k}u) != 0u) { return atomicLoad(&output[index]); }
  return input${k}[index];
}

// The element's bits, padded with zeros.
fn load${k}(position: i32) -> vec4u {
  let width = parameters.widths[${k}];
  let byte = u32(position) * width;
  let index = byte / 4u;
  var bits = vec4u(word${k}(index), 0u, 0u, 0u);
  if (width < 4u) { bits.x = (bits.x >> (8u * (byte % 4u))) & lowBytes(width); }
  if (width >= 8u) { bits.y = word${k}(index + 1u); }
  if (width == 16u) {
    bits.z = word${k}(index + 2u);
    bits.w = word${k}(index + 3u);
  }
  return bits;
}`;
}

const FRAME = /* wgsl */ `
struct Axis {
  inputSteps: vec4i,
  outputStep: i32,
  length: u32,
}

struct Parameters {
  elements: u32,
  invocations: u32,
  elementsEach: u32,
  rank: u32,
  inputsInOutput: u32,
  outputOffset: i32,
  outputWidth: u32,
  offsets: vec4i,
  widths: vec4u,
  settings: array<vec4u, ${(FIELDS.axes - FIELDS.settings) / 4}>,
  // Innermost first.
  axes: array<Axis, ${MAX_AXES}>,
}

struct Positions {
  inputs: vec4i,
  output: i32,
}

@group(0) @binding(0) var<uniform> parameters: Parameters;
@group(0) @binding(1) var<storage, read_write> output: array<atomic<u32>>;
@group(0) @binding(2) var<storage, read_write> scratch: array<atomic<u32>>;
${Array.from({ length: INPUTS }, (_, k) => input(k)).join('\n')}

fn setting(index: u32) -> u32 {
  return parameters.settings[index / 4u][index % 4u];
}

fn lowBytes(width: u32) -> u32 {
  return (1u << (8u * width)) - 1u;
}

fn locate(element: u32) -> Positions {
  var at = Positions(parameters.offsets, parameters.outputOffset);
  var rest = element;
  for (var k = 0u; k < parameters.rank; k++) {
    let axis = parameters.axes[k];
    var coordinate = rest;
    if (k + 1u < parameters.rank) {
      rest /= axis.length;
      coordinate -= rest * axis.length;
    }
    at.inputs += i32(coordinate) * axis.inputSteps;
    at.output += i32(coordinate) * axis.outputStep;
  }
  return at;
}

// Narrow elements gather here until their word is complete or the invocation moves to another word.
var<private> heldIndex: u32;
var<private> heldBits: u32;
var<private> heldMask: u32;

fn releaseWord() {
  if (heldMask == 0xffffffffu) {
    atomicStore(&output[heldIndex], heldBits);
  } else if (heldMask != 0u) {
    // Other invocations may be writing the rest of this word.
    atomicAnd(&output[heldIndex], ~heldMask);
    atomicOr(&output[heldIndex], heldBits);
  }
  heldBits = 0u;
  heldMask = 0u;
}

fn store(position: i32, bits: vec4u) {
  let width = parameters.outputWidth;
  let byte = u32(position) * width;
  let index = byte / 4u;
  if (width < 4u) {
    if (index != heldIndex) { releaseWord(); }
    let shift = 8u * (byte % 4u);
    heldIndex = index;
    heldBits |= (bits.x & lowBytes(width)) << shift;
    heldMask |= lowBytes(width) << shift;
    return;
  }
  atomicStore(&output[index], bits.x);
  if (width >= 8u) { atomicStore(&output[index + 1u], bits.y); }
  if (width == 16u) {
    atomicStore(&output[index + 2u], bits.z);
    atomicStore(&output[index + 3u], bits.w);
  }
}`;

export function shaderOf({ declarations = '', begin = '', visit, end = '' }: Program): string {
  return /* wgsl */ `${FRAME}
${declarations}

@compute @workgroup_size(${WORKGROUP_SIZE})
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) grid: vec3u) {
  let invocation = id.y * grid.x * ${WORKGROUP_SIZE}u + id.x;
  if (invocation >= parameters.invocations) { return; }
  ${begin}
  let firstElement = invocation * parameters.elementsEach;
  let endElement = min(firstElement + parameters.elementsEach, parameters.elements);
  for (var element = firstElement; element < endElement; element++) {
    let at = locate(element);
    ${visit}
  }
  ${end}
  releaseWord();
}`;
}
