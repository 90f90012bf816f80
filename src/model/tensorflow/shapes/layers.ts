/** Shape functions of convolutions, pooling, matrix products, and image and signal ops. */
import type { Step } from "../subgraph.js";
import {
  asDims,
  broadcast,
  type Dims,
  dimAt,
  dimsOf,
  type Inferred,
  ifKnown,
  intOption,
  itemsOf,
  listOption,
  need,
  type ShapeFunction,
  type ShapeFunctions,
  scalarOf,
  sizeOf,
  unknownDims,
  type Value,
} from "./value.js";

const channelsFirst = ({ options }: Step): boolean => String(options.data_format).startsWith("NC");

/** A list with an entry for each dimension, in channels-last order. */
const toLast = <T>(list: T[], step: Step): T[] =>
  channelsFirst(step) ? [...list.slice(0, 1), ...list.slice(2), ...list.slice(1, 2)] : list;
const fromLast = (dims: Dims, step: Step): Dims =>
  channelsFirst(step) ? [...dims.slice(0, 1), ...dims.slice(-1), ...dims.slice(1, -1)] : dims;

/** Slides a window of these spatial sizes over the input. `channels` gives the output's from the input's. */
function windowed(input: Value, window: Dims, step: Step, channels = (depth: number): number => depth): Inferred {
  const { padding, dilations, rates, explicit_paddings: explicit = [] } = step.options;
  const dims = toLast(input.dims ?? unknownDims(window.length + 2), step);
  need(dims.length === window.length + 2);
  const strides = toLast(listOption(step, "strides"), step);
  const spacing = toLast((dilations ?? rates ?? []) as number[], step);
  const pads = explicit as number[];
  const padded = toLast(
    dims.map((_, axis) => (pads[2 * axis] ?? 0) + (pads[2 * axis + 1] ?? 0)),
    step,
  );
  const spatial = window.map((extent, i) =>
    ifKnown([dims[i + 1], strides[i + 1], need(padding) === "SAME" ? 1 : extent], (size, stride, reach) =>
      Math.max(0, Math.ceil((size + need(padded[i + 1]) - (reach - 1) * (spacing[i + 1] ?? 1)) / stride)),
    ),
  );
  return { dims: fromLast([need(dims[0]), ...spatial, channels(need(dims.at(-1)))], step) };
}

const spaceToDepth =
  (toDepth: boolean): ShapeFunction =>
  ([input], step) => {
    const scale = intOption(step, "block_size") ** (toDepth ? -1 : 1);
    const factors = [1, scale, scale, scale ** -2];
    const dims = toLast(dimsOf(input), step).map((size, i) =>
      ifKnown([size], () => Math.round(size * need(factors[i]))),
    );
    return { dims: fromLast(dims, step) };
  };

const spaceToBatch =
  (toBatch: boolean): ShapeFunction =>
  ([input, blockShape, margins]) => {
    const [blocks, edges] = [asDims(blockShape), itemsOf(margins)];
    const resize = (size: number, axis: number): number => {
      if (axis === 0) return ifKnown([size, sizeOf(blocks)], (_, all) => (toBatch ? size * all : size / all));
      if (axis > blocks.length) return size;
      return ifKnown([size, blocks[axis - 1], edges[2 * axis - 2], edges[2 * axis - 1]], (_, block, before, after) =>
        toBatch ? (size + before + after) / block : size * block - before - after,
      );
    };
    return { dims: dimsOf(input).map(resize) };
  };

function einsum(inputs: Value[], { options }: Step): Inferred {
  const [left = "", right] = String(options.equation).replaceAll(" ", "").replaceAll("...", ".").split("->");
  const sizes = new Map<string, Dims>();
  for (const [index, labels] of left.split(",").entries()) {
    const rest = [...dimsOf(need(inputs[index]))];
    const inEllipsis = rest.length - labels.length + 1;
    for (const label of labels)
      sizes.set(label, broadcast(sizes.get(label) ?? [], rest.splice(0, label === "." ? inEllipsis : 1)));
  }
  return { dims: [...need(right)].flatMap((label) => sizes.get(label) ?? []) };
}

const poolWindow = (step: Step, name = "ksize"): Dims => toLast(listOption(step, name), step).slice(1, -1);
const withLast = (input: Value, ...last: Dims): Inferred => ({
  dims: [...dimsOf(input).slice(0, -last.length), ...last],
});
const halfSpectrum = (length: number): number => ifKnown([length], () => Math.floor(length / 2) + 1);

export const LAYERS: ShapeFunctions = {
  "Conv2D Conv3D": ([input, filter], step) =>
    windowed(input, dimsOf(filter).slice(0, -2), step, () => dimAt(filter, -1)),
  DepthwiseConv2dNative: ([input, filter], step) =>
    windowed(input, dimsOf(filter).slice(0, -2), step, () => sizeOf(dimsOf(filter).slice(-2))),
  "Conv2DBackpropInput Conv3DBackpropInputV2": ([sizes, filter, input], step) => {
    const given = asDims(sizes);
    const spatial = given.length === dimsOf(filter).length ? toLast(given, step).slice(1, -1) : given;
    const batch = Math.max(dimAt(input, 0), spatial === given ? -1 : need(given[0]));
    const channels = spatial === given ? -1 : need(toLast(given, step).at(-1));
    return { dims: fromLast([batch, ...spatial, Math.max(channels, dimAt(filter, -2))], step) };
  },
  "AvgPool MaxPool AvgPool3D MaxPool3D MaxPoolWithArgmax": ([input], step) => windowed(input, poolWindow(step), step),
  MaxPoolV2: ([input, ksize, strides], step) => {
    const given = { ...step, options: { ...step.options, ksize: asDims(ksize), strides: asDims(strides) } };
    return windowed(input, poolWindow(given), given);
  },
  ExtractImagePatches: ([input], step) => {
    const window = poolWindow(step, "ksizes");
    return windowed(input, window, step, (depth) => sizeOf([...window, depth]));
  },
  "FusedBatchNorm FusedBatchNormV2 FusedBatchNormV3": ([input, scale], { outputs }) =>
    outputs.map((_, index) => ({ dims: (index === 0 ? input : scale).dims })),

  MatMul: ([a, b], { options }) => ({
    dims: [a.dims?.[options.transpose_a ? 1 : 0] ?? -1, b.dims?.[options.transpose_b ? 0 : 1] ?? -1],
  }),
  "BatchMatMul BatchMatMulV2 BatchMatMulV3": ([x, y], { options }) => ({
    dims: [
      ...broadcast(dimsOf(x).slice(0, -2), dimsOf(y).slice(0, -2)),
      dimAt(x, options.adj_x ? -1 : -2),
      dimAt(y, options.adj_y ? -2 : -1),
    ],
  }),
  Einsum: einsum,

  SpaceToDepth: spaceToDepth(true),
  DepthToSpace: spaceToDepth(false),
  SpaceToBatchND: spaceToBatch(true),
  BatchToSpaceND: spaceToBatch(false),
  "ResizeArea ResizeBicubic ResizeBilinear ResizeNearestNeighbor": ([images, size]) => ({
    dims: [dimAt(images, 0), ...asDims(size), dimAt(images, 3)],
  }),
  CropAndResize: ([image, boxes, , size]) => ({ dims: [dimAt(boxes, 0), ...asDims(size), dimAt(image, 3)] }),
  "DecodeJpeg DecodePng": (_, step) => ({ dims: [-1, -1, intOption(step, "channels") || -1] }),
  "NonMaxSuppressionV2 NonMaxSuppressionV3 NonMaxSuppressionV4 NonMaxSuppressionV5": ([, , most], step) =>
    step.outputs.map((_, index) => {
      const isCount = index > 0 && index === step.outputs.length - 1;
      return { dims: isCount ? [] : [step.options.pad_to_max_output_size ? (scalarOf(most) ?? -1) : -1] };
    }),
  CombinedNonMaxSuppression: ([boxes, , , total], { options }) => {
    const [batch, most] = [dimAt(boxes, 0), options.pad_per_class ? -1 : (scalarOf(total) ?? -1)];
    return [[batch, most, 4], [batch, most], [batch, most], [batch]].map((dims) => ({ dims }));
  },

  "RFFT RFFT2D": ([input, length]) =>
    withLast(input, ...asDims(length).map((size, i, all) => (i === all.length - 1 ? halfSpectrum(size) : size))),
  IRFFT: ([input, length]) => withLast(input, ...asDims(length)),
  DecodeWav: (_, step) => [
    { dims: [intOption(step, "desired_samples"), intOption(step, "desired_channels")] },
    { dims: [] },
  ],
  AudioSpectrogram: ([input], step) => {
    const [window, stride] = [intOption(step, "window_size"), intOption(step, "stride")];
    const frames = ifKnown([dimAt(input, 0)], (samples) => Math.max(0, 1 + Math.floor((samples - window) / stride)));
    return { dims: [dimAt(input, 1), frames, halfSpectrum(2 ** Math.ceil(Math.log2(window)))] };
  },
  Mfcc: ([spectrogram], step) => withLast(spectrogram, intOption(step, "dct_coefficient_count")),
  BlockLSTM: ([, x, state]) => withLast(x, dimAt(state, -1)),
};
