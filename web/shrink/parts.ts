// The parts that a module can be split into, and how the names of their functions and tables tell
// them. A part may call those before it at any time. It calls a later one only once that has come.

/** Each pattern is for names as they are mangled. */
export interface Part {
  /** Functions that are the part's own, whoever calls them. */
  owns: RegExp;
  /** Likewise, and however small they are. */
  tagged?: RegExp;
  /** Whatever is made for it, such as a template's instance. Only it takes the address of one. */
  mentions: RegExp;
  /** Whether it brings the wording of errors, and the built-ins' help. Only a first part can. */
  hasWording?: boolean;
}

/** What libraries bring for `dynamic_cast` and `catch`, and to word a fault in our own script's JSON. */
const NEVER_RUN =
  /^_ZNK10__cxxabiv1\w*type_info|^_ZNK?8nlohmann\w*6detail(11parse_error6create|12out_of_range6create|6parser\w*17exception_message|5lexer\w*16get_token_string)/;

export const PARTS: Record<string, Part> = {
  // A `deferred` namespace, `[[gnu::abi_tag("deferred")]]`, and the handlers of src/api/service.h.
  deferred: {
    owns: /^_ZNK?9fragscope(3api|4eval)?(12_GLOBAL__N_1)?8deferred/,
    tagged: new RegExp(`^_ZNK?9fragscope\\w*B8deferred[EI]|${NEVER_RUN.source}`),
    mentions: /DeferredRouteTo|8deferred/,
    hasWording: true,
  },
  // `namespace fragscope::wgsl`.
  wgsl: {
    owns: /^_ZZ*NK?[RO]?9fragscope4wgsl/,
    mentions: /(9fragscope|S[\dA-Z]*_)4wgsl/,
  },
};
