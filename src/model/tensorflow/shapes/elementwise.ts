/** Shape functions of ops that work on each element, and of reductions. */
import {
  axisIn,
  broadcast,
  commonDims,
  dimsOf,
  type Item,
  itemAt,
  itemsOf,
  mergedDims,
  need,
  type ShapeFunction,
  type ShapeFunctions,
  scalarOf,
  tabulate,
  unknownDims,
} from "./value.js";

type Arithmetic = (a: number, b: number, c: number) => number | boolean | undefined;

/** Broadcasts all inputs. Elements are computed for the ops that shape arithmetic uses. */
const pointwise =
  (compute?: Arithmetic): ShapeFunction =>
  (inputs) =>
    tabulate(inputs.map(dimsOf).reduce(broadcast, []), compute ? inputs : [], (at): Item => {
      const operands = inputs.map((input) => itemAt(input, at));
      const result = operands.includes(undefined) ? undefined : compute?.(...(operands as [number, number, number]));
      return result === undefined ? undefined : Number(result);
    });

const reduction =
  (combine?: (items: number[]) => number): ShapeFunction =>
  ([input, indices], { options }) => {
    const dims = dimsOf(input);
    const given = itemsOf(indices);
    if (given.includes(undefined)) return { dims: unknownDims(dims.length - (options.keep_dims ? 0 : given.length)) };
    const axes = given.map((axis) => axisIn(axis, dims.length));
    const reduced = dims.flatMap((size, axis) => (axes.includes(axis) ? (options.keep_dims ? [1] : []) : [size]));
    const { items } = input;
    const known = combine && items?.every((item) => item !== undefined);
    // One element fits only a result that is reduced over everything.
    return { dims: reduced, items: known ? [combine(items as number[])] : undefined };
  };

export const ELEMENTWISE: ShapeFunctions = {
  "Identity StopGradient Snapshot PreventGradient CheckNumerics": ([input]) => input,
  IdentityN: (inputs) => inputs,
  EnsureShape: ([input], _, attributes) => ({
    ...input,
    dims: mergedDims([input.dims, attributes.shape("shape")].filter((dims) => dims !== undefined)),
  }),
  PlaceholderWithDefault: ([input]) => input,
  [`Acos Acosh Angle AsString Asin Asinh Atan Atanh BatchNormWithGlobalNormalization Bucketize ClipByValue ComplexAbs Conj
    Cos Cosh Cumprod Cumsum Dequantize Elu Enter Erf Erfc Exit Exp Expm1 FFT FakeQuantWithMinMaxArgs
    FakeQuantWithMinMaxVars FakeQuantWithMinMaxVarsPerChannel HSVToRGB IFFT Imag Inv Invert IsFinite IsInf IsNan LRN
    LeakyRelu Log Log1p LogSoftmax LoopCond MatrixBandPart MatrixSetDiagV3 NextIteration QuantizeAndDequantizeV2
    QuantizeAndDequantizeV4 RGBToHSV Real Reciprocal Relu Relu6 ReverseSequence Rint Roll Round Rsqrt Selu Sigmoid Sin Sinh
    Softmax Softplus Softsign StringToHashBucketFast Switch Tan Tanh TensorScatterAdd TensorScatterUpdate BiasAdd
    BiasAddV1 Assign AssignAdd AssignSub`]: ([{ dims }]) => ({ dims }),
  Merge: (inputs) => [{ dims: commonDims(inputs.map(({ dims }) => dims).filter(Boolean)) }, { dims: [] }],
  QuantizeV2: (inputs) => inputs.map(({ dims }) => ({ dims })),

  Cast: pointwise((a) => a),
  Abs: pointwise(Math.abs),
  Ceil: pointwise(Math.ceil),
  Floor: pointwise(Math.floor),
  Sign: pointwise(Math.sign),
  Sqrt: pointwise(Math.sqrt),
  Neg: pointwise((a) => -a),
  Square: pointwise((a) => a * a),
  LogicalNot: pointwise((a) => !a),
  ZerosLike: pointwise(() => 0),
  OnesLike: pointwise(() => 1),
  "Add AddV2": pointwise((a, b) => a + b),
  Sub: pointwise((a, b) => a - b),
  "Mul LogicalAnd": pointwise((a, b) => a * b),
  "RealDiv Div TruncateDiv": pointwise((a, b) => (b ? a / b : undefined)),
  FloorDiv: pointwise((a, b) => (b ? Math.floor(a / b) : undefined)),
  FloorMod: pointwise((a, b) => (b ? a - b * Math.floor(a / b) : undefined)),
  Pow: pointwise((a, b) => a ** b),
  "Maximum LogicalOr": pointwise(Math.max),
  Minimum: pointwise(Math.min),
  Equal: pointwise((a, b) => a === b),
  NotEqual: pointwise((a, b) => a !== b),
  Greater: pointwise((a, b) => a > b),
  GreaterEqual: pointwise((a, b) => a >= b),
  Less: pointwise((a, b) => a < b),
  LessEqual: pointwise((a, b) => a <= b),
  SelectV2: pointwise((test, yes, no) => (test ? yes : no)),
  Select: ([test, yes, no]) =>
    tabulate(mergedDims([dimsOf(yes), dimsOf(no)]), dimsOf(yes).length <= 1 ? [test] : [], (at) =>
      itemAt(need(itemAt(test, at)) ? yes : no, at),
    ),
  [`AddN Atan2 BitwiseAnd BitwiseOr BitwiseXor Complex DivNoNan LeftShift Mod MulNoNan RightShift SquaredDifference
    TruncateMod Xdivy Xlogy`]: pointwise(),

  Sum: reduction((items) => items.reduce((a, b) => a + b, 0)),
  Prod: reduction((items) => items.reduce((a, b) => a * b, 1)),
  "Max Any": reduction((items) => Math.max(...items)),
  "Min All": reduction((items) => Math.min(...items)),
  Mean: reduction(),
  L2Loss: () => ({ dims: [] }),
  "ArgMax ArgMin": ([input, dimension]) => {
    const [dims, axis] = [dimsOf(input), scalarOf(dimension)];
    return { dims: axis === undefined ? unknownDims(dims.length - 1) : dims.toSpliced(axisIn(axis, dims.length), 1) };
  },
};
