// What Python 3.13 has, so that a name that is not built is `Unsupported` instead of a false NameError.

export function words(text: string): string[] {
  return text.trim().split(/\s+/);
}

export const REAL_BUILTINS = words(`
  ArithmeticError AssertionError AttributeError BaseException BaseExceptionGroup BlockingIOError
  BrokenPipeError BufferError BytesWarning ChildProcessError ConnectionAbortedError ConnectionError
  ConnectionRefusedError ConnectionResetError DeprecationWarning EOFError Ellipsis EncodingWarning
  EnvironmentError Exception ExceptionGroup False FileExistsError FileNotFoundError FloatingPointError
  FutureWarning GeneratorExit IOError ImportError ImportWarning IndentationError IndexError InterruptedError
  IsADirectoryError KeyError KeyboardInterrupt LookupError MemoryError ModuleNotFoundError NameError None
  NotADirectoryError NotImplemented NotImplementedError OSError OverflowError PendingDeprecationWarning
  PermissionError ProcessLookupError PythonFinalizationError RecursionError ReferenceError ResourceWarning
  RuntimeError RuntimeWarning StopAsyncIteration StopIteration SyntaxError SyntaxWarning SystemError
  SystemExit TabError TimeoutError True TypeError UnboundLocalError UnicodeDecodeError UnicodeEncodeError
  UnicodeError UnicodeTranslateError UnicodeWarning UserWarning ValueError Warning ZeroDivisionError abs
  aiter all anext any ascii bin bool breakpoint bytearray bytes callable chr classmethod compile complex
  copyright credits delattr dict dir divmod enumerate eval exec exit filter float format frozenset getattr
  globals hasattr hash help hex id input int isinstance issubclass iter len license list locals map max
  memoryview min next object oct open ord pow print property quit range repr reversed round set setattr
  slice sorted staticmethod str sum super tuple type vars zip __build_class__ __builtins__ __debug__ __doc__
  __file__ __import__ __loader__ __package__ __spec__
`);

export const REAL_ATTRIBUTES = {
  int: words(`
   as_integer_ratio bit_count bit_length conjugate denominator from_bytes imag is_integer numerator real
   to_bytes
  `),
  float: words(`
   as_integer_ratio conjugate fromhex hex imag is_integer real
  `),
  complex: words(`
   conjugate imag real
  `),
  str: words(`
   capitalize casefold center count encode endswith expandtabs find format format_map index isalnum isalpha
   isascii isdecimal isdigit isidentifier islower isnumeric isprintable isspace istitle isupper join ljust
   lower lstrip maketrans partition removeprefix removesuffix replace rfind rindex rjust rpartition rsplit
   rstrip split splitlines startswith strip swapcase title translate upper zfill
  `),
  dict: words(`
   clear copy fromkeys get items keys pop popitem setdefault update values
  `),
  generator: words(`
   close gi_code gi_frame gi_running gi_suspended gi_yieldfrom send throw
  `),
  math: words(`
   acos acosh asin asinh atan atan2 atanh cbrt ceil comb copysign cos cosh degrees dist e erf erfc exp exp2
   expm1 fabs factorial floor fma fmod frexp fsum gamma gcd hypot inf isclose isfinite isinf isnan isqrt lcm
   ldexp lgamma log log10 log1p log2 modf nan nextafter perm pi pow prod radians remainder sin sinh sqrt
   sumprod tan tanh tau trunc ulp
  `),
  timeit: words(`
   Timer default_number default_repeat default_timer dummy_src_name gc itertools main reindent repeat sys
   template time timeit
  `),
};

const SPECIAL_NAMES = new Set(
  words(`
  abs abstractmethods add and annotations array array_function array_interface array_namespace
  array_priority array_ufunc array_wrap base bases basicsize bool buffer builtins call cause ceil class
  class_getitem closure code complex contains context copy deepcopy defaults del delattr delete delitem dict
  dictoffset dir divmod dlpack dlpack_device doc eq file flags float floor floordiv format ge get
  getattribute getformat getitem getnewargs getstate globals gt hash iadd iand ifloordiv ilshift imatmul
  imod imul index init init_subclass instancecheck int invert ior ipow irshift isabstractmethod isub
  itemsize iter itruediv ixor kwdefaults le len length_hint loader lshift lt matmul mod module mro mul name
  ne neg new next or package pos pow prepare qualname radd rand rdivmod reduce reduce_ex repr reversed
  rfloordiv rlshift rmatmul rmod rmul ror round rpow rrshift rshift rsub rtruediv rxor self set set_name
  setattr setitem setstate sizeof spec str sub subclasscheck subclasses subclasshook suppress_context
  text_signature traceback truediv trunc type_params weakrefoffset xor
`).map((name) => `__${name}__`),
);

export function isSpecialName(name: string): boolean {
  return SPECIAL_NAMES.has(name);
}
