// Input 0 holds the elements and the others are index tensors.
// Settings: a length and a stride for each index tensor, then the claim table's slots and the first position.
import { INPUTS, type Program } from './frame.wgsl';

export const LOOKUPS = INPUTS - 1;

/** A checked entry fits in its low word, whatever its dtype. */
function lookUp(k: number): string {
  return /* wgsl */ `
  if (setting(${2 * k - 1}u) != 0u) {
    let entry = i32(word${k}(u32(at.inputs[${k}]) * (parameters.widths[${k}] / 4u)));
    offset += (entry + select(0, i32(setting(${2 * k - 2}u)), entry < 0)) * i32(setting(${2 * k - 1}u));
  }`;
}

const LOOKED_UP = /* wgsl */ `
fn lookedUp(at: Positions) -> i32 {
  var offset = 0;
  ${Array.from({ length: LOOKUPS }, (_, k) => lookUp(k + 1)).join('')}
  return offset;
}`;

export const gather: Program = {
  declarations: LOOKED_UP,
  visit: 'store(at.output, load0(at.inputs.x + lookedUp(at)));',
};

/** Folds several lookups into one tensor of offsets. */
export const sumLookups: Program = {
  declarations: LOOKED_UP,
  visit: 'store(at.output, vec4u(u32(lookedUp(at))));',
};

/**
 * Among the elements that aim at one target, the last must win. Each first claims a slot of `scratch` for its
 * target, and the greatest claim stays. A claim is the element's number plus one, from which its target follows.
 */
const CLAIMS = /* wgsl */ `${LOOKED_UP}
fn targetOf(at: Positions) -> i32 {
  return at.output + lookedUp(at);
}

// A table with a slot for every position is used directly, and a smaller one is hashed.
fn isHashed() -> bool {
  return i32(setting(${2 * LOOKUPS + 1}u)) < 0;
}

fn firstSlot(position: i32) -> u32 {
  if (!isHashed()) { return u32(position) - setting(${2 * LOOKUPS + 1}u); }
  let mixed = u32(position) * 0x9e3779b1u;
  return (mixed ^ (mixed >> 15u)) % setting(${2 * LOOKUPS}u);
}

fn nextSlot(slot: u32) -> u32 {
  return (slot + 1u) % setting(${2 * LOOKUPS}u);
}

fn isClaimOn(claim: u32, position: i32) -> bool {
  return !isHashed() || targetOf(locate(claim - 1u)) == position;
}`;

export const claimTargets: Program = {
  declarations: CLAIMS,
  visit: /* wgsl */ `
    let position = targetOf(at);
    var slot = firstSlot(position);
    while (isHashed()) {
      let attempt = atomicCompareExchangeWeak(&scratch[slot], 0u, element + 1u);
      if (attempt.exchanged) { break; }
      if (attempt.old_value == 0u) { continue; }
      if (isClaimOn(attempt.old_value, position)) { break; }
      slot = nextSlot(slot);
    }
    atomicMax(&scratch[slot], element + 1u);`,
};

export const writeWinners: Program = {
  declarations: CLAIMS,
  visit: /* wgsl */ `
    let position = targetOf(at);
    var slot = firstSlot(position);
    var claim = atomicLoad(&scratch[slot]);
    while (claim != element + 1u && claim != 0u && !isClaimOn(claim, position)) {
      slot = nextSlot(slot);
      claim = atomicLoad(&scratch[slot]);
    }
    if (claim == element + 1u) { store(position, load0(at.inputs.x)); }`,
};

/** Integer addition wraps and commutes, so any order gives the same bits. */
export const addIntegers: Program = {
  declarations: LOOKED_UP,
  visit: /* wgsl */ `
    let width = parameters.outputWidth;
    let byte = u32(at.output + lookedUp(at)) * width;
    let index = byte / 4u;
    let addend = load0(at.inputs.x);
    if (width >= 4u) {
      let before = atomicAdd(&output[index], addend.x);
      if (width == 8u) { atomicAdd(&output[index + 1u], addend.y + u32(before + addend.x < before)); }
    } else {
      // A plain addition would carry into the neighbouring element.
      let shift = 8u * (byte % 4u);
      let mask = lowBytes(width) << shift;
      loop {
        let before = atomicLoad(&output[index]);
        let after = (before & ~mask) | ((before + (addend.x << shift)) & mask);
        if (atomicCompareExchangeWeak(&output[index], before, after).exchanged) { break; }
      }
    }`,
};
