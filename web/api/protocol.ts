// Generated from the structs of src/api and src/workbench/web, whose comments say what the
// members mean. Do not edit it: tests/api/typings_test.cpp tells how to make it again.

export interface AdvanceBand {
  budgetSeconds: number;
}

export type AnyNumber = number | 'nan' | 'inf' | '-inf';

export const BUILTIN_IMAGES: Record<string, SamplerShape> = {
  "bark": "flat",
  "bayer": "flat",
  "blue-noise": "flat",
  "checker": "flat",
  "clay": "flat",
  "courtyard": "cube",
  "courtyard-blurred": "cube",
  "font": "flat",
  "forest": "cube",
  "forest-blurred": "cube",
  "gravel": "flat",
  "green-screen": "flat",
  "grey-noise": "flat",
  "grey-noise-3d": "volume",
  "grey-noise-small": "flat",
  "hall": "cube",
  "hall-blurred": "cube",
  "leather": "flat",
  "lichen": "flat",
  "marble": "flat",
  "noise": "flat",
  "noise-3d": "volume",
  "noise-small": "flat",
  "pebbles": "flat",
  "plaster": "flat",
  "rust": "flat",
  "slate": "flat",
  "sound": "flat",
  "sprites": "flat",
  "stars": "flat",
  "stones": "flat",
  "street": "flat",
  "video": "flat",
  "webcam": "flat",
  "wood": "flat"
};

export const BUILTIN_MESHES: [string, string, string, string, string, string, string] = [
  "quad",
  "sphere",
  "cube",
  "plane",
  "torus",
  "rect",
  "grid"
];

export interface BeginBand {
  band: Uint8Array;
}

export interface BuiltinSketch {
  drawing: Drawing;
  caption: string;
}

export interface BundleStatus {
  sized: boolean;
  missingFiles: string[];
  missingImages: string[];
  readImages: string[];
  language: Language;
  meshFiles: string[];
}

export const CHART_HEIGHT: number = 1000;

export type CameraKind = 'lens' | 'view' | 'orbit';

export interface CapturedRun {
  verdict: string;
  text: string;
  line?: number;
}

export interface Channels {
  names: string[];
  shown?: number;
}

export interface Chart {
  low: string;
  high: string;
  zero?: number;
  curves: ((number | null)[])[];
}

export interface ChooseLine {
  line?: string;
  ofOriginal?: boolean;
}

export interface ChooseLineInScope {
  path: number[];
  line: number;
}

export interface ChooseSiteInScope {
  path: number[];
  site: number;
  scalar?: number;
}

export interface Chosen {
  line?: number;
  place: string;
  name: string;
  channel: string;
  occurrence: string;
  canBeGrey: boolean;
  grey: boolean;
  hasRange: boolean;
  hasHistogram: boolean;
  locked: boolean;
}

export interface ChosenDetails {
  site: number;
  name: string;
  type: string;
  exact: string;
  unfolds: boolean;
  tools: string[];
  parts: PartRow[];
}

export interface CloseFigure {
  figure: number;
}

export interface CodeLine {
  number: number;
  runs: TextRun[];
  display: LineDisplay;
  choosable: boolean;
  values: ValueRoom[];
}

export interface CodeListing {
  foldable: boolean;
  lines: CodeLine[];
}

export interface ColoredVariable {
  name: string;
  hue: number;
  mentions: Mention[];
}

export interface ComputeInHalves {
  on: boolean;
}

export interface ControlForm {
  kind: ControlKind;
  uniform: string;
  label: string;
  description: string;
  count: number;
  rows: string[];
  whole: boolean;
  low: number;
  high: number;
  step: number;
  characters: number;
  choices: string[];
  keys: string[];
  held: boolean;
}

export type ControlKind = 'slider' | 'number' | 'color' | 'switch' | 'choice' | 'handle';

export interface ControlView {
  form: ControlForm;
  values: AnyNumber[];
  texts: string[];
}

export interface CornersView {
  weights: string[];
  shown: number;
  vertex: string;
}

export interface CountOperations {
  within?: string;
}

export interface DeclaredVariable {
  name: string;
  type: string;
  storage: Storage;
  stage: Stage;
  file: string;
  line: number;
  function: string;
  comment: string;
}

export interface DecodeImage {
  file: Uint8Array;
}

export interface DecodeMesh {
  name: string;
  file: Uint8Array;
  companions: Record<string, Uint8Array>;
}

export interface DecodedMesh {
  geometry?: MeshGeometry;
  refusal: string;
  remarks: string[];
  companions: string[];
  capture?: Uint8Array;
}

export interface Definition {
  name: string;
  kind: DefinitionKind;
  signature: string;
  help: string;
  include: string;
  file: string;
  line: number;
  lastLineInScope: number;
}

export type DefinitionKind = 'keyword' | 'type' | 'function' | 'variable' | 'uniform';

export interface DescribeLine {
  path: number[];
  line: number;
  unfolded: string[];
}

export interface DiagramFacts {
  problems: DiagramProblem[];
  variables: ColoredVariable[];
  hasPlot: boolean;
}

export interface DiagramProblem {
  name: string;
  line: number;
  message: string;
}

export interface DiagramSettings {
  marks: string;
  plot: string;
  colors: string;
}

export interface DocumentedFile {
  summary: string;
  functions: DocumentedFunction[];
}

export interface DocumentedFunction {
  name: string;
  firstLine: number;
  lastLine: number;
  summary: string;
  parameters: DocumentedParameter[];
  notes: DocumentedNote[];
  example: string;
}

export interface DocumentedNote {
  label: string;
  text: string;
}

export interface DocumentedParameter {
  type: string;
  name: string;
  description: string;
  annotations: string;
}

export interface DragSetsMouse {
  on: boolean;
}

export interface DrawFrame {
  width: number;
  height: number;
  pixelRatio: number;
  seconds: number;
}

export interface DrawGraph {
  width: number;
  height: number;
}

export interface DrawMarks {
  covered: Patch[];
  pointed?: SiteInScope;
}

export interface DrawPlot {
  size: [number, number];
  budgetSeconds: AnyNumber;
}

export interface DrawThumbnail {
  number: number;
  side: number;
}

export interface Drawing {
  size: [number, number];
  marks: DrawnMark[];
}

export interface DrawnFrame {
  busy: boolean;
  cursor: string;
  copied?: string;
}

export interface DrawnLabel {
  text: string;
  center: [number, number];
  size: [number, number];
  minor: boolean;
}

export interface DrawnMark {
  kind: string;
  variable: string;
  hue?: number;
  description: string;
  shapes: DrawnShape[];
  labels: DrawnLabel[];
}

export interface DrawnShape {
  kind: ShapeKind;
  points: [number, number][];
}

export interface EditedFile {
  name: string;
  text: string;
}

export interface EngineRequests {
  useGpu: { request: UseGpu; reply: boolean };
  holdBack: { request: HoldBack; reply: null };
  openFigure: { request: NewFigure; reply: number };
  closeFigure: { request: CloseFigure; reply: null };
  follow: { request: Follow; fails: true; reply: null };
  wantsWorkers: { reply: boolean };
  orderWorker: { request: OfWorker; reply: Order };
  finishBand: { request: FinishBand; fails: true; reply: null };
  dismissWorker: { request: OfWorker; reply: null };
  beginBand: { request: BeginBand; fails: true; reply: null };
  advanceBand: { request: AdvanceBand; reply: Uint8Array | null };
}

export interface ExportCode {
  sources: SourceTexts;
  feeds: PassFeed[];
  images: Record<string, string>;
  time: number;
  target: ExportTarget;
}

export type ExportTarget = 'shadertoy' | 'three' | 'wgsl';

export interface ExportedStages {
  vertex: string;
  fragment: string;
}

export interface ExporterRequests {
  exportCode: { request: ExportCode; question: true; fails: true; reply: HostExport };
}

export const FEEDING_SETTINGS: string[] = [
  "size",
  "time",
  "frame",
  "date",
  "mouse",
  "input",
  "uniforms",
  "textures"
];

export const FILE_START_BYTES: number = 2097152;

export const FILTERS: Filter[] = [
  "nearest",
  "linear",
  "mipmap"
];

export interface Failure {
  kind: FailureKind;
  message: string;
}

export type FailureKind = 'malformed' | 'noShader' | 'noValues' | 'notFound' | 'refused';

export interface FedAttribute {
  name: string;
  size: number;
  perInstance: boolean;
  base64: string;
}

export interface FedMesh {
  corners: number;
  instances: number;
  indices: string;
  attributes: FedAttribute[];
  setMatrices: string[];
}

export interface FedTexels {
  shape: SamplerShape;
  format: TexelFormat;
  size: [number, number, number];
  base64: string;
}

export interface FeedOptions {
  withTexels: boolean;
  files: string[];
}

export interface FieldShape {
  center: [number, number];
  axes: [[number, number], [number, number]];
  uphill: [number, number];
  sound: boolean;
}

export interface FigureRequests {
  pointer: { request: PointerInput; reply: null };
  updateValues: { request: UpdateValues; reply: boolean };
  update: { request: Update; reply: boolean };
  load: { request: SourceTexts; reply: MissingNames };
  setImage: { request: SetImage; fails: true; reply: null };
  setAttribute: { request: SetAttribute; reply: null };
  resize: { request: Resize; reply: null };
  reset: { reply: null };
  restore: { request: Restore; reply: SettingProblem[] };
  pointAt: { request: PointAt; reply: null };
  pin: { request: PinPixel; reply: null };
  unpin: { reply: null };
  chooseLine: { request: ChooseLine; fails: true; reply: null };
  showGrey: { request: ShowGrey; reply: null };
  lockRange: { request: LockRange; reply: null };
  revealListing: { request: RevealListing; reply: null };
  dragSetsMouse: { request: DragSetsMouse; reply: null };
  setUniform: { request: SetUniform; fails: true; reply: null };
  holdInput: { request: HoldInput; fails: true; reply: null };
  setTexture: { request: SetTexture; fails: true; reply: null };
  computeInHalves: { request: ComputeInHalves; reply: null };
  setPlaying: { request: SetPlaying; reply: null };
  setTime: { request: SetTime; reply: null };
  zoom: { request: Zoom; fails: true; reply: null };
  resetCamera: { reply: null };
  fullResolution: { reply: null };
  keyDown: { request: KeyDown; reply: boolean };
  keyUp: { request: KeyUp; reply: null };
  nudgeHandle: { request: NudgeHandle; reply: null };
  view: { request: GiveView; question: true; reply: View };
  probe: { request: ProbePixel; question: true; fails: true; reply: ProbeReport };
  read: { request: ReadVariable; question: true; fails: true; reply: VariableValue };
  operations: { request: CountOperations; question: true; fails: true; reply: number };
  save: { question: true; reply: Record<string, string> };
  diagnostics: { question: true; reply: PlacedDiagnostic[] };
  problems: { question: true; reply: SettingProblem[] };
  variables: { question: true; reply: DeclaredVariable[] };
  highlight: { request: Highlight; question: true; fails: true; reply: TextRun[][] };
  openTool: { request: OpenNamedTool; fails: true; reply: null };
  takeOption: { request: TakePanelOption; fails: true; reply: null };
  overlay: { question: true; fails: true; reply: Picture };
  listCall: { request: InScope; question: true; fails: true; reply: ScopeListing };
  runInScope: { request: RunInScope; question: true; fails: true; reply: ScopeRun };
  marksInCall: { request: InScope; question: true; fails: true; reply: LineMarks };
  expressionAt: { request: FindExpression; question: true; fails: true; reply: PointedExpression | null };
  describeLine: { request: DescribeLine; question: true; fails: true; reply: LineDetails };
  chooseSite: { request: ChooseSiteInScope; fails: true; reply: null };
  chooseLineIn: { request: ChooseLineInScope; fails: true; reply: null };
  pinIteration: { request: PinIteration; fails: true; reply: null };
  definitions: { request: NamesAt; question: true; reply: Definition[] };
  functions: { question: true; reply: Definition[] };
  libraryFiles: { question: true; reply: string[] };
  valuedLines: { request: ListValuedLines; question: true; fails: true; reply: ValuedLines };
  valuesBetween: { request: ValuesBetween; question: true; fails: true; reply: ValuedLine[] };
  toggleLine: { request: ToggleLine; fails: true; reply: null };
  valueAtByte: { request: ValueAtByte; question: true; fails: true; reply: NamedValue | null };
  nameLinks: { request: LinksOnLine; question: true; fails: true; reply: LinkedName[] };
  fileText: { request: NameFile; question: true; fails: true; reply: string };
  opening: { question: true; reply: Opening };
  keepHostShape: { reply: null };
  bundleStatus: { question: true; reply: BundleStatus };
  standIns: { question: true; reply: string[] };
  passFeeds: { request: FeedOptions; question: true; reply: PassFeed[] };
  builtinImage: { request: NameImage; question: true; fails: true; reply: Texels };
  stockFile: { request: NameImage; question: true; reply: StockFile | null };
  sortFiles: { request: SortFiles; question: true; reply: SortedFiles };
  fitOfStages: { request: FitOfStages; question: true; reply: StageFit };
  importShader: { request: GivenFile; question: true; reply: ImportedTexts | null };
  docComments: { request: GivenText; question: true; reply: DocumentedFile };
  splitAtPaths: { request: GivenText; question: true; reply: string[] };
  setDiagram: { request: DiagramSettings; question: true; fails: true; reply: DiagramFacts };
  drawMarks: { request: DrawMarks; question: true; reply: Drawing };
  bentSpaces: { question: true; reply: DiagramProblem[] };
  drawPlot: { request: DrawPlot; question: true; reply: Drawing | null };
  sketch: { request: SiteInScope; question: true; reply: BuiltinSketch | null };
  channels: { question: true; reply: Channels };
  histogram: { question: true; reply: Histogram | null };
  showChannel: { request: ShowChannel; fails: true; reply: null };
  setRange: { request: SetRange; fails: true; reply: null };
  watches: { question: true; reply: WatchedValue[] };
  suggestWatch: { question: true; reply: WatchSpec };
  refusalOfWatch: { request: SetWatch; question: true; reply: string | null };
  watchThumbnail: { request: WhichWatch; question: true; fails: true; reply: Picture };
  setWatch: { request: SetWatch; fails: true; reply: null };
  removeWatch: { request: RemoveWatch; fails: true; reply: null };
  toggleWatch: { request: ToggleWatch; fails: true; reply: null };
  findWatch: { request: FindWatch; fails: true; reply: null };
  corners: { question: true; fails: true; reply: CornersView };
  showPass: { request: ShowPass; fails: true; reply: null };
  keepImageOnShow: { request: KeepImageOnShow; reply: null };
  goToFrame: { request: GoToFrame; reply: null };
  stopSeeking: { reply: null };
  fixSize: { request: FixSize; fails: true; reply: null };
  restart: { reply: null };
  runAgain: { reply: null };
  bringBackInput: { reply: null };
  setMesh: { request: SetMesh; fails: true; reply: null };
  meshChoice: { question: true; reply: MeshChoice | null };
  textWithMesh: { request: NameMesh; question: true; fails: true; reply: EditedFile };
  draws: { question: true; reply: ListedDraw[] };
  drawThumbnail: { request: DrawThumbnail; question: true; fails: true; reply: Picture };
  capturedRun: { question: true; fails: true; reply: CapturedRun };
  showDraw: { request: ShowDraw; fails: true; reply: null };
  translate: { request: SourceTexts; reply: Translated };
  ownAttributes: { question: true; reply: Record<string, string> };
}

export type FileKind = 'drafts' | 'savedShader' | 'shadertoyExport' | 'script' | 'graph' | 'otherJson' | 'shader' | 'shaderWithoutMain' | 'vertexStage' | 'include' | 'image' | 'mesh' | 'meshCompanion' | 'utf16Text' | 'binary';

export interface FileStart {
  name: string;
  size: number;
  start: Uint8Array;
  spokenFor: boolean;
}

export type Filter = 'nearest' | 'linear' | 'mipmap';

export interface FindExpression {
  path: number[];
  line: number;
  textBefore: string;
}

export interface FindWatch {
  index: number;
}

export interface FinishBand {
  worker: number;
  result: Uint8Array;
}

export interface Fit {
  center: [number, number, number];
  scale: number;
}

export interface FitOfStages {
  fragment: string;
  vertex: string;
}

export interface FixSize {
  size?: [number, number];
}

export interface Follow {
  follower: number;
  leader: number;
}

export interface FramesView {
  frame: number;
  first: number;
  furthest: number;
  probed?: number;
  seek?: Seek;
  history: string;
  hasBuffers: boolean;
  readsKeyboard: boolean;
}

export interface GiveView {
  only?: LineRange;
  known?: ViewRevisions;
}

export interface GiveWork {
  exported: boolean;
  language?: Language;
}

export interface GivenFile {
  name: string;
  text: string;
}

export interface GivenText {
  text: string;
}

export interface GivenWork {
  work: WorkText;
  fault?: string;
}

export interface GoToFrame {
  frame: number;
}

export type GpuMood = 'waiting' | 'whole' | 'warning' | 'plain';

export interface GpuStatusLine {
  mood: GpuMood;
  summary: string;
  detail: string;
}

export interface HandleMark {
  uniform: string;
  label: string;
  point: [number, number];
}

export interface Highlight {
  text: string;
  firstLine: number;
  language?: Language;
}

export interface Histogram {
  span: ValueRange;
  low: string;
  high: string;
  range: ValueRange;
  step: number;
  heights: number[][];
}

export interface HoldBack {
  held: boolean;
  lacksWgsl?: boolean;
}

export interface HoldInput {
  name: string;
  held: boolean;
}

export interface HostExport {
  refusal: string;
  text: string;
  tabs: ShadertoyTab[];
  stages: ExportedStages[];
  cautions: string[];
}

export interface ImageDecoderRequests {
  decode: { request: DecodeImage; question: true; reply: ImageFile | null };
}

export interface ImageFile {
  picture?: Picture;
  refusal?: string;
}

export interface ImportedTexts {
  sources: SourceTexts;
  title: string;
  error: string;
}

export interface InScope {
  path: number[];
}

export interface Inspection {
  gpu: GpuStatusLine;
  marks: LineMarks;
  tool?: ToolPanel;
  overlay?: number;
}

export interface KeepImageOnShow {
  on: boolean;
}

export interface Key {
  color: [number, number, number];
  label: string;
}

export interface KeyDown {
  key: string;
  onPicture: boolean;
  repeat: boolean;
  code?: number;
}

export interface KeyUp {
  key: string;
  code?: number;
}

export type Language = 'glsl' | 'wgsl';

export interface Legend {
  ramp: [number, number, number][];
  low: string;
  high: string;
  keys: Key[];
  note: string;
  hatched: boolean;
}

export interface Line {
  file: number;
  number: number;
}

export interface LineCost {
  line: Line;
  operations: number;
}

export interface LineDetails {
  calls: NamedSite[];
  expressions: NamedSite[];
  chosen?: ChosenDetails;
}

export type LineDisplay = 'shown' | 'folded' | 'dropped';

export interface LineMarks {
  notes: LineNote[];
  lit?: Line[];
  costs: LineCost[];
}

export interface LineNote {
  line: Line;
  kind: MarkKind;
  text: string;
  offersHalf: boolean;
}

export interface LineRange {
  first: number;
  last: number;
}

export interface LineTexts {
  number: number;
  notRun: boolean;
  occurrence?: string;
  values: ValueText[];
}

export interface LinkedName {
  name: string;
  nth: number;
  file: string;
  own: boolean;
  line: number;
  nthThere: number;
  firstLine: number;
  lastLine: number;
}

export interface LinksOnLine {
  file?: string;
  line: number;
}

export interface ListValuedLines {
  file: string;
}

export interface ListedDraw {
  description: string;
  target: string;
}

export interface LockRange {
  locked: boolean;
}

export interface LoopView {
  site: number;
  line: number;
  count: number;
  partial: boolean;
  iteration?: number;
  series: SeriesChart[];
}

export interface MarchChart {
  loop: number;
  iteration?: number;
  steps: RayStep[];
}

export type MarkKind = 'hazard' | 'mild' | 'gpu' | 'culprit';

export interface Mention {
  line: number;
  before: string;
}

export interface MeshChoice {
  mesh: string;
}

export interface MeshDecoderRequests {
  decode: { request: DecodeMesh; question: true; reply: DecodedMesh };
}

export interface MeshGeometry {
  primitive: Primitive;
  vertexCount: number;
  instanceCount: number;
  attributes: VertexValues[];
  indices: Uint8Array;
  fit: Fit;
}

export interface MissingNames {
  files: string[];
  images: string[];
  postponed: boolean;
  needsWgsl?: boolean;
}

export type MouseButton = 'left' | 'right' | 'middle';

export interface MovePointer {
  point: [number, number];
  touch: boolean;
}

export interface NameFile {
  file: string;
}

export interface NameImage {
  name: string;
}

export interface NameMesh {
  name: string;
}

export interface NamedSite {
  site: number;
  name: string;
}

export interface NamedValue {
  site: number;
  name: string;
  shown: ValueText;
  occurrence: string;
}

export interface NamesAt {
  file: string;
  line: number;
  names?: string[];
}

export interface NewFigure {
  live: boolean;
}

export interface Notice {
  text: string;
  action: NoticeAction;
}

export type NoticeAction = 'none' | 'fullResolution' | 'leaveHalf' | 'runAgain' | 'bringBackInput';

export interface NudgeHandle {
  uniform: string;
  offset: [number, number];
}

export interface OfWorker {
  worker: number;
}

export interface OfferedTool {
  name: string;
  label: string;
  inBar: ToolOffer;
  inTabs: ToolOffer;
  forValue: ToolOffer;
  offeredWhen: OfferedWhen;
  needsFragments: boolean;
}

export type OfferedWhen = 'always' | 'chosen' | 'pinned' | 'editing' | 'notFinite' | 'simulating' | 'staged' | 'captured';

export interface OpenLesson {
  path: string;
}

export interface OpenNamedTool {
  name?: string;
  ofChosen?: boolean;
  of?: string;
}

export interface OpenWork {
  work: WorkText;
  images: Record<string, ImageFile>;
  meshes: Record<string, DecodedMesh>;
}

export interface Opening {
  line?: number;
  aspect?: number;
}

export type OptionList = 'actions' | 'items' | 'picker';

export interface Order {
  band?: Uint8Array;
  stop: boolean;
}

export interface PanelOption {
  label: string;
  selected: boolean;
  line?: Line;
  idle: boolean;
}

export interface PanelPicker {
  label: string;
  guessed: boolean;
  options: PanelOption[];
}

export interface PartRow {
  name: string;
  depth: number;
  scalar: number;
  unfolds: boolean;
  exact: string;
  value: ValueText;
}

export interface PassFeed {
  name: string;
  size?: [number, number];
  scale: number;
  uniformWords: number[];
  samplers: SamplerFeed[];
  mesh?: FedMesh;
}

export interface PassTab {
  name: string;
  file: string;
}

export interface Patch {
  center: [number, number];
  size: [number, number];
}

export interface Picture {
  width: number;
  height: number;
  rgba: Uint8Array;
}

export interface PinIteration {
  path: number[];
  site: number;
  iteration?: number;
}

export interface PinPixel {
  pixel: Pixel;
}

export interface Pixel {
  x: number;
  y: number;
}

export interface PlacedDiagnostic {
  severity: Severity;
  file: string;
  line: number;
  column: number;
  message: string;
  from: number;
  to: number;
  text: string;
}

export interface PointAt {
  position: [number, number];
}

export interface PointedExpression {
  site: number;
  type: string;
  before: string;
  through: string;
  occurrence: string;
  value: ValueText;
}

export interface PointerInput {
  phase: PointerPhase;
  id: number;
  point: [number, number];
  touch: boolean;
  mayScroll: boolean;
  unfocused: boolean;
}

export type PointerPhase = 'down' | 'move' | 'up' | 'cancel';

export type Primitive = 'points' | 'lines' | 'triangles';

export interface ProbeHazard {
  file: string;
  line: number;
  column: number;
  kind: string;
  message: string;
  reachesOutput: boolean;
}

export type ProbeOutcome = 'colored' | 'discarded' | 'exhausted' | 'uncovered';

export interface ProbePixel {
  x: number;
  y: number;
}

export interface ProbeRead {
  file: string;
  line: number;
  sampler: string;
  level: number;
  texels: ProbeTexel[];
}

export interface ProbeReport {
  color: AnyNumber[];
  discarded: boolean;
  covered: boolean;
  truncated: boolean;
  exhausted: boolean;
  operations: number;
  steps: ProbeStep[];
  reads: ProbeRead[];
  hazards: ProbeHazard[];
  standIns: string[];
}

export interface ProbeStep {
  file: string;
  line: number;
  name: string;
  type: string;
  value: AnyNumber[];
  target: string;
  written: AnyNumber[];
}

export interface ProbeTexel {
  level: number;
  x: number;
  y: number;
  layer?: number;
  weight: number;
  color: AnyNumber[];
}

export interface ProbeView {
  x: number;
  y: number;
  point: [number, number];
  grip: [number, number];
  pixelSize: number;
  loupePixels: number;
  outcome: ProbeOutcome;
  outcomeText: string;
  pinned: boolean;
  stale: boolean;
  notFinite: boolean;
}

export interface ProbedColor {
  x: number;
  y: number;
  color: AnyNumber[];
}

export interface RayStep {
  iteration: number;
  along: number;
  distance: number;
  overshot: boolean;
}

export interface ReadVariable {
  name: string;
  line?: number;
}

export interface Readout {
  name: string;
  shown: ValueText;
}

export interface RemoveWatch {
  index: number;
}

export interface Rename {
  title: string;
}

export interface Resize {
  width: AnyNumber;
  height: AnyNumber;
  pixelRatio: AnyNumber;
}

export interface Restore {
  settings: Record<string, string>;
}

export interface RevealListing {
  revealed: boolean;
}

export interface RunInScope {
  path: number[];
  openLoops: number[];
}

export const SETTING_NAMES: string[] = [
  "draw",
  "pass",
  "pixel",
  "size",
  "time",
  "frame",
  "date",
  "mouse",
  "input",
  "history",
  "drag",
  "uniforms",
  "textures",
  "half",
  "paused",
  "pinned",
  "map",
  "range",
  "channel",
  "lens",
  "line",
  "site",
  "pins",
  "tool",
  "against",
  "watch",
  "lines",
  "fold",
  "comments",
  "controls",
  "show"
];

export interface Sampler {
  uniform: string;
  type: string;
  image: string;
  filter: Filter;
  wrap: Wrap;
  standIn: string;
  live: boolean;
}

export interface SamplerFeed {
  name: string;
  image: string;
  live: boolean;
  filter: Filter;
  wrap: [Wrap, Wrap, Wrap];
  vflip: boolean;
  upsideDown: boolean;
  options: string;
  texels?: FedTexels;
}

export type SamplerShape = 'flat' | 'volume' | 'cube' | 'layered';

export interface ScopeListing {
  file: number;
  fileName: string;
  lines: CodeLine[];
  callLines: number[];
}

export interface ScopeRun {
  lines: LineTexts[];
  loops: LoopView[];
}

export interface Seek {
  running: number;
  progress: number;
}

export interface SeriesChart {
  line: number;
  name: string;
  plot: Chart;
}

export interface SetAttribute {
  name: string;
  text?: string;
}

export interface SetButton {
  button: MouseButton;
  down: boolean;
}

export interface SetFocus {
  focused: boolean;
}

export interface SetImage {
  name: string;
  file: ImageFile;
}

export interface SetKey {
  name: string;
  down: boolean;
}

export interface SetMesh {
  name: string;
  file?: DecodedMesh;
}

export interface SetModifiers {
  control: boolean;
  shift: boolean;
}

export interface SetPlaying {
  playing: boolean;
}

export interface SetRange {
  range?: [number, number];
}

export interface SetTexture {
  sampler: string;
  image: string;
  filter: Filter;
  wrap: Wrap;
}

export interface SetTime {
  seconds: number;
}

export interface SetUniform {
  name: string;
  values: number[];
}

export interface SetWatch {
  watch: WatchSpec;
  index?: number;
}

export interface SettingProblem {
  name: string;
  message: string;
}

export type Severity = 'error' | 'warning' | 'note';

export interface ShadertoyTab {
  name: string;
  code: string;
  channels: string[];
}

export type ShapeKind = 'line' | 'hairline' | 'dashed' | 'rule' | 'area' | 'head' | 'dot';

export interface ShowChannel {
  channel?: number;
}

export interface ShowDraw {
  number: number;
}

export interface ShowGrey {
  grey: boolean;
}

export interface ShowPass {
  name: string;
  face?: number;
  corner?: number;
}

export interface ShowProblem {
  problem: string;
}

export interface SiteInScope {
  path: number[];
  site: number;
}

export interface SortFiles {
  files: FileStart[];
}

export interface SortedFiles {
  kinds: FileKind[];
  main?: number;
  refusal?: string;
  vertex?: number;
  verdict?: string;
}

export interface SourceTexts {
  main: string;
  files: Record<string, string>;
  vertex?: string;
  mesh?: string;
}

export type Stage = 'fragment' | 'vertex';

export type StageFit = 'none' | 'possible' | 'matching';

export interface StartWorkbench {
  canvas: string;
}

export interface StockFile {
  standIn: string;
  face?: number;
}

export interface StoppedPixel {
  pixel: Pixel;
  file?: string;
  line?: number;
}

export type Storage = 'local' | 'parameter' | 'global' | 'uniform' | 'input' | 'output';

export const TEXTURE_OPTIONS: string[] = [
  "nearest",
  "linear",
  "mipmap",
  "repeat",
  "clamp",
  "mirror",
  "noflip",
  "vflip",
  "byte",
  "srgb",
  "half",
  "float",
  "rgba",
  "red",
  "repeat-u",
  "repeat-v",
  "repeat-w",
  "clamp-u",
  "clamp-v",
  "clamp-w",
  "mirror-u",
  "mirror-v",
  "mirror-w"
];

export const TOOLS: OfferedTool[] = [
  {
    "name": "why",
    "label": "Why",
    "inBar": {
      "label": "Why?",
      "hint": "Light only the lines that fed this pixel"
    },
    "inTabs": {
      "label": "",
      "hint": ""
    },
    "forValue": {
      "label": "Why?",
      "hint": "Light only the lines that fed this value"
    },
    "offeredWhen": "always",
    "needsFragments": false
  },
  {
    "name": "draws",
    "label": "Draws",
    "inBar": {
      "label": "Draws here",
      "hint": "Each draw that touched this pixel"
    },
    "inTabs": {
      "label": "",
      "hint": ""
    },
    "forValue": {
      "label": "",
      "hint": ""
    },
    "offeredWhen": "captured",
    "needsFragments": false
  },
  {
    "name": "page",
    "label": "Page",
    "inBar": {
      "label": "Check the draw",
      "hint": "Compare all its pixels with the page's"
    },
    "inTabs": {
      "label": "",
      "hint": ""
    },
    "forValue": {
      "label": "",
      "hint": ""
    },
    "offeredWhen": "captured",
    "needsFragments": true
  },
  {
    "name": "origin",
    "label": "Origin",
    "inBar": {
      "label": "Where was this NaN born?",
      "hint": "Go back to the operation that made it"
    },
    "inTabs": {
      "label": "",
      "hint": ""
    },
    "forValue": {
      "label": "",
      "hint": ""
    },
    "offeredWhen": "notFinite",
    "needsFragments": false
  },
  {
    "name": "problems",
    "label": "Problems",
    "inBar": {
      "label": "Find problems",
      "hint": "Look at every pixel for NaNs, infinities and undefined behaviour"
    },
    "inTabs": {
      "label": "Problems",
      "hint": "Look at every pixel for NaNs, infinities and undefined behaviour"
    },
    "forValue": {
      "label": "",
      "hint": ""
    },
    "offeredWhen": "always",
    "needsFragments": false
  },
  {
    "name": "cost",
    "label": "Cost",
    "inBar": {
      "label": "",
      "hint": ""
    },
    "inTabs": {
      "label": "Cost",
      "hint": "Count the operations of each pixel and each line"
    },
    "forValue": {
      "label": "",
      "hint": ""
    },
    "offeredWhen": "always",
    "needsFragments": true
  },
  {
    "name": "plot",
    "label": "Plot",
    "inBar": {
      "label": "",
      "hint": ""
    },
    "inTabs": {
      "label": "",
      "hint": ""
    },
    "forValue": {
      "label": "Plot",
      "hint": "Plot it along the probed row"
    },
    "offeredWhen": "always",
    "needsFragments": false
  },
  {
    "name": "frames",
    "label": "Frames",
    "inBar": {
      "label": "Over frames",
      "hint": "Plot this pixel over the last 120 frames"
    },
    "inTabs": {
      "label": "",
      "hint": ""
    },
    "forValue": {
      "label": "Over frames",
      "hint": "Plot it over the last 120 frames"
    },
    "offeredWhen": "simulating",
    "needsFragments": false
  },
  {
    "name": "corners",
    "label": "Corners",
    "inBar": {
      "label": "Corners",
      "hint": "The corners that this pixel's varyings were blended from"
    },
    "inTabs": {
      "label": "",
      "hint": ""
    },
    "forValue": {
      "label": "Corners",
      "hint": "The corners that its varying was blended from, and their weights"
    },
    "offeredWhen": "staged",
    "needsFragments": true
  },
  {
    "name": "texels",
    "label": "Texels",
    "inBar": {
      "label": "",
      "hint": ""
    },
    "inTabs": {
      "label": "",
      "hint": ""
    },
    "forValue": {
      "label": "Texels",
      "hint": "The mipmap level, the texels and the weights of its texture read"
    },
    "offeredWhen": "always",
    "needsFragments": false
  },
  {
    "name": "distance",
    "label": "Distance",
    "inBar": {
      "label": "",
      "hint": ""
    },
    "inTabs": {
      "label": "",
      "hint": ""
    },
    "forValue": {
      "label": "Distance?",
      "hint": "Check whether it is a true distance"
    },
    "offeredWhen": "always",
    "needsFragments": true
  },
  {
    "name": "slope",
    "label": "Slope",
    "inBar": {
      "label": "",
      "hint": ""
    },
    "inTabs": {
      "label": "",
      "hint": ""
    },
    "forValue": {
      "label": "",
      "hint": ""
    },
    "offeredWhen": "always",
    "needsFragments": true
  },
  {
    "name": "ray",
    "label": "Ray",
    "inBar": {
      "label": "",
      "hint": ""
    },
    "inTabs": {
      "label": "Ray",
      "hint": "Draw a ray marcher’s loop as steps along its ray"
    },
    "forValue": {
      "label": "",
      "hint": ""
    },
    "offeredWhen": "always",
    "needsFragments": true
  },
  {
    "name": "follow",
    "label": "Follow",
    "inBar": {
      "label": "Follow",
      "hint": "Go to the writes that made this value"
    },
    "inTabs": {
      "label": "",
      "hint": ""
    },
    "forValue": {
      "label": "Follow",
      "hint": "Go to the writes that made this value"
    },
    "offeredWhen": "chosen",
    "needsFragments": false
  },
  {
    "name": "compare",
    "label": "Compare",
    "inBar": {
      "label": "Compare",
      "hint": "Keep this pixel, and see where another's run parts from it"
    },
    "inTabs": {
      "label": "Compare",
      "hint": "Keep this pixel, and see where another's run parts from it"
    },
    "forValue": {
      "label": "",
      "hint": ""
    },
    "offeredWhen": "pinned",
    "needsFragments": false
  },
  {
    "name": "changes",
    "label": "Changes",
    "inBar": {
      "label": "Changes",
      "hint": "Keep this version, and see what an edit changes"
    },
    "inTabs": {
      "label": "",
      "hint": ""
    },
    "forValue": {
      "label": "",
      "hint": ""
    },
    "offeredWhen": "editing",
    "needsFragments": false
  },
  {
    "name": "gpu",
    "label": "GPU",
    "inBar": {
      "label": "",
      "hint": ""
    },
    "inTabs": {
      "label": "",
      "hint": ""
    },
    "forValue": {
      "label": "",
      "hint": ""
    },
    "offeredWhen": "always",
    "needsFragments": true
  }
];

export interface TakePanelOption {
  list: OptionList;
  picker?: number;
  index: number;
}

export interface TexelCell {
  place: string;
  weight: string;
  value: string;
  color: [number, number, number, number];
  inFull: boolean;
}

export type TexelFormat = 'byte' | 'srgb' | 'half' | 'float' | 'depth' | 'int' | 'uint' | 'wideInt' | 'wideUint';

export interface TexelGrid {
  caption: string;
  cells: TexelCell[];
}

export interface Texels {
  width: number;
  height: number;
  rgba: Uint8Array;
}

export interface TextRun {
  kind: TokenClass;
  text: string;
}

export interface ToggleLine {
  file: string;
  line: number;
}

export interface ToggleWatch {
  index: number;
}

export type TokenClass = 'plain' | 'keyword' | 'function' | 'number' | 'uniform' | 'comment' | 'annotation' | 'directive';

export interface ToolOffer {
  label: string;
  hint: string;
}

export interface ToolPanel {
  name: string;
  title: string;
  text: string;
  progress?: number;
  pickers: PanelPicker[];
  actions: PanelOption[];
  items: PanelOption[];
  legend?: Legend;
  plot?: Chart;
  plotFrames?: [number, number];
  march?: MarchChart;
  shape?: FieldShape;
  texels: TexelGrid[];
}

export interface Translated {
  sources?: SourceTexts;
  refusal: string;
}

export interface TurnWheel {
  notches: [number, number];
}

export interface TypeText {
  text: string;
}

export interface Update {
  seconds: number;
  budgetSeconds: AnyNumber;
}

export interface UpdateValues {
  budgetSeconds: AnyNumber;
  drawsNothing?: boolean;
}

export interface UseGpu {
  canvas?: string;
}

export interface ValueAtByte {
  file: string;
  line: number;
  byte: number;
}

export type ValueMood = 'idle' | 'true' | 'false';

export interface ValueRange {
  low: number;
  high: number;
}

export interface ValueRoom {
  name: string;
  characters: number;
  swatch: boolean;
}

export interface ValueText {
  text: string;
  mood?: ValueMood;
  elsewhere: boolean;
  swatch?: [number, number, number, number];
  other?: string;
  differs?: boolean;
  standIn?: string;
  varying?: string;
}

export interface ValuedLine {
  number: number;
  notRun: boolean;
  chosen: boolean;
  values: NamedValue[];
}

export interface ValuedLines {
  file: number;
  lines: number[];
}

export interface Values {
  lines: LineTexts[];
  readouts: Readout[];
  probed?: ProbedColor;
  only?: LineRange;
}

export interface ValuesBetween {
  file: string;
  firstLine: number;
  lastLine: number;
}

export interface VariableValue {
  type: string;
  shown: ValueText;
  value: AnyNumber[];
}

export interface VertexValues {
  name: string;
  size: number;
  floats: Uint8Array;
  perInstance: boolean;
}

export interface View {
  revisions: ViewRevisions;
  listing?: CodeListing;
  controls?: ControlView[];
  samplers?: Sampler[];
  values?: Values;
  legend?: Legend | null;
  frame: [number, number];
  origin: [number, number];
  size: [number, number];
  probe: ProbeView;
  otherPixel?: [number, number];
  handles: HandleMark[];
  chosen?: Chosen;
  inspection?: Inspection;
  stoppage?: StoppedPixel;
  passes: PassTab[];
  offersTabs: boolean;
  pass: string;
  draw: number;
  face: number;
  keepsImage: boolean;
  frames?: FramesView;
  waitsForDeferred: boolean;
  wantsDeferred: boolean;
  compares: boolean;
  hasWatches: boolean;
  hasShader: boolean;
  broken: boolean;
  hasClock: boolean;
  usesTime: boolean;
  playing: boolean;
  time: number;
  usesMouse: boolean;
  dragSetsMouse: boolean;
  revealed: boolean;
  camera: CameraKind;
  zoom: number;
  fixed: boolean;
  partial: boolean;
  progress: number;
  notices: Notice[];
}

export interface ViewRevisions {
  listing: number;
  uniforms: number;
  values: number;
  picture: number;
}

export const WRAPS: Wrap[] = [
  "repeat",
  "clamp",
  "mirror"
];

export interface WatchSpec {
  file: string;
  line: number;
  expression: string;
}

export interface WatchedValue {
  spec: WatchSpec;
  flaw: string;
  value?: ValueText;
  note: string;
  stale: boolean;
  thumbnail?: number;
  shown: boolean;
  canFind: boolean;
}

export interface WheelScrolls {
  direction: number;
}

export interface WhichWatch {
  index: number;
}

export type WorkKind = 'none' | 'shader' | 'graph';

export interface WorkText {
  title: string;
  main: string;
  files: Record<string, string>;
  state: Record<string, string>;
}

export interface WorkbenchRequests {
  start: { request: StartWorkbench; fails: true; reply: null };
  open: { request: OpenWork; fails: true; reply: null };
  openLesson: { request: OpenLesson; reply: boolean };
  openNewGraph: { reply: null };
  close: { reply: null };
  rename: { request: Rename; reply: null };
  drawGraph: { request: DrawGraph; question: true; fails: true; reply: Picture | null };
  work: { request: GiveWork; question: true; fails: true; reply: GivenWork };
  missing: { question: true; reply: string[] };
  status: { question: true; reply: WorkbenchStatus };
  frame: { request: DrawFrame; fails: true; reply: DrawnFrame };
  markSaved: { reply: null };
  showProblem: { request: ShowProblem; reply: null };
  report: { reply: string };
  movePointer: { request: MovePointer; reply: null };
  losePointer: { reply: null };
  setButton: { request: SetButton; reply: null };
  turnWheel: { request: TurnWheel; reply: null };
  inputWaits: { question: true; reply: boolean };
  wheelScrolls: { request: WheelScrolls; question: true; reply: boolean };
  setFocus: { request: SetFocus; reply: null };
  type: { request: TypeText; reply: null };
  setModifiers: { request: SetModifiers; reply: null };
  setKey: { request: SetKey; reply: null };
  sortFiles: { request: SortFiles; question: true; reply: SortedFiles };
  fitOfStages: { request: FitOfStages; question: true; reply: StageFit };
}

export interface WorkbenchStatus {
  opened: number;
  title: string;
  lesson: string;
  kind: WorkKind;
  edits: number;
  unsaved: boolean;
  typing: boolean;
}

export type Wrap = 'repeat' | 'clamp' | 'mirror';

export interface Zoom {
  factor: number;
  about?: [number, number];
}
