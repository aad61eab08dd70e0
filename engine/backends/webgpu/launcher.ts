import type { Layout } from '../../tensor/layout';
import { type Shape, sizeOf, upTo } from '../../tensor/shape';
import type { Tensor } from '../../tensor/tensor';
import { axesOf, inMemoryOrder, mergeAxes } from '../axes';
import type { GpuBuffer, GpuDevice } from './device';
import {
  FIELDS,
  INPUTS,
  PARAMETER_BYTES,
  type Program,
  shaderOf,
  WORDS_PER_AXIS,
  WORKGROUP_SIZE,
} from './frame.wgsl';

/** Each dispatch of a batch has its own slot in one buffer of parameters. */
const SLOTS = 128;

/** Elements in a device buffer. Missing strides are 0. */
export interface View {
  readonly buffer: GpuBuffer;
  readonly layout: Pick<Layout, 'strides' | 'offset'>;
  readonly width: number;
}

export interface Launch {
  readonly program: Program;
  readonly shape: Shape;
  readonly output: View;
  readonly inputs: readonly (View | undefined)[];
  readonly scratch?: GpuBuffer;
  readonly settings?: readonly number[];
  /**
   * For a program that needs row-major order: how many consecutive elements an invocation takes.
   * Otherwise elements go in the output's order in memory, and an invocation takes a word's worth.
   */
  readonly inOrderBy?: number;
}

/** Encodes dispatches. A program is compiled the first time that it runs. */
export class Launcher {
  /** One word that stays zero. It also stands in for the inputs that a program does not use. */
  readonly zero: View;
  private readonly spareScratch: GpuBuffer;
  private readonly bindings: GPUBindGroupLayout;
  private readonly pipelines = new Map<Program, GPUComputePipeline>();
  private readonly parameters: GPUBuffer;
  private readonly slotBytes: number;
  private nextSlot = 0;

  constructor(readonly device: GpuDevice) {
    const { gpu } = device;
    this.zero = this.words(1);
    this.spareScratch = device.allocate(4);
    const alignment = gpu.limits.minUniformBufferOffsetAlignment;
    this.slotBytes = Math.ceil(PARAMETER_BYTES / alignment) * alignment;
    const usage = GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST;
    this.parameters = gpu.createBuffer({ size: SLOTS * this.slotBytes, usage });
    const types = [
      'uniform',
      'storage',
      'storage',
      ...upTo(INPUTS).map(() => 'read-only-storage' as const),
    ] as const;
    this.bindings = gpu.createBindGroupLayout({
      entries: types.map((type, binding) => ({
        binding,
        visibility: GPUShaderStage.COMPUTE,
        buffer: { type },
      })),
    });
  }

  reading({ storage, layout, dtype }: Tensor): View {
    return { buffer: storage.block.deviceBuffer(this.device) as GpuBuffer, layout, width: dtype.width };
  }

  writing({ storage, layout, dtype }: Tensor): View {
    return {
      buffer: storage.block.deviceBufferForWrite(this.device) as GpuBuffer,
      layout,
      width: dtype.width,
    };
  }

  /** A row of zeroed words, which the caller destroys. */
  words(count: number): View {
    return { buffer: this.device.allocate(4 * count), layout: { strides: [1], offset: 0 }, width: 4 };
  }

  /** Over no elements, one invocation still runs the program's `begin` and `end`. */
  launch(launch: Launch): void {
    const { gpu } = this.device;
    const { program, output, scratch = this.spareScratch } = launch;
    const inputs = upTo(INPUTS).map(
      (k) => launch.inputs[k] ?? { ...this.zero, layout: { strides: [], offset: 0 } },
    );
    const elementsEach = launch.inOrderBy ?? Math.ceil(4 / output.width);
    const invocations = Math.max(1, Math.ceil(sizeOf(launch.shape) / elementsEach));
    const offset = this.takeSlot();
    gpu.queue.writeBuffer(
      this.parameters,
      offset,
      encodeParameters(launch, inputs, elementsEach, invocations),
    );

    const readOnly = inputs.map(({ buffer }) => (buffer === output.buffer ? this.zero.buffer : buffer));
    const buffers = [output.buffer, scratch, ...readOnly].map(({ handle }) => handle);
    const resources = [
      { buffer: this.parameters, offset, size: PARAMETER_BYTES },
      ...buffers.map((buffer) => ({ buffer })),
    ];
    const entries = resources.map((resource, binding) => ({ binding, resource }));
    const workgroups = Math.ceil(invocations / WORKGROUP_SIZE);
    const rows = Math.ceil(workgroups / gpu.limits.maxComputeWorkgroupsPerDimension);
    const pass = this.device.batch.pass(buffers);
    pass.setPipeline(this.pipelineOf(program));
    pass.setBindGroup(0, gpu.createBindGroup({ layout: this.bindings, entries }));
    pass.dispatchWorkgroups(Math.ceil(workgroups / rows), rows);
  }

  /** Before the slots are used again, the dispatches that read them must be submitted. */
  private takeSlot(): number {
    if (this.nextSlot === SLOTS) {
      this.device.submit();
      this.nextSlot = 0;
    }
    return this.slotBytes * this.nextSlot++;
  }

  private pipelineOf(program: Program): GPUComputePipeline {
    const { gpu } = this.device;
    if (!this.pipelines.has(program)) {
      const layout = gpu.createPipelineLayout({ bindGroupLayouts: [this.bindings] });
      const module = gpu.createShaderModule({ code: shaderOf(program) });
      this.pipelines.set(program, gpu.createComputePipeline({ layout, compute: { module } }));
    }
    return this.pipelines.get(program)!;
  }
}

function encodeParameters(
  { shape, output, settings = [], inOrderBy }: Launch,
  inputs: readonly View[],
  elementsEach: number,
  invocations: number,
): Int32Array<ArrayBuffer> {
  const elements = sizeOf(shape);
  const strides = [output, ...inputs].map(({ layout }) => shape.map((_, axis) => layout.strides[axis] ?? 0));
  const given = elements === 0 ? [] : axesOf(shape, strides);
  const axes = mergeAxes(inOrderBy ? given : inMemoryOrder(given)).reverse();
  const inputsInOutput = inputs.reduce((bits, { buffer }, k) => bits | (+(buffer === output.buffer) << k), 0);

  const words = new Int32Array(FIELDS.axes + axes.length * WORDS_PER_AXIS);
  words.set([
    elements,
    invocations,
    elementsEach,
    axes.length,
    inputsInOutput,
    output.layout.offset,
    output.width,
  ]);
  words.set(
    [...inputs.map(({ layout }) => layout.offset), ...inputs.map(({ width }) => width)],
    FIELDS.operands,
  );
  words.set(settings, FIELDS.settings);
  axes.forEach(({ length, steps: [outputStep, ...inputSteps] }, k) => {
    words.set([...inputSteps, outputStep, length], FIELDS.axes + k * WORDS_PER_AXIS);
  });
  return words;
}
