/** Calls `work` again only when an argument is not the very same as last time. */
export function memoizeLast<Arguments extends unknown[], Result>(
  work: (...given: Arguments) => Result,
): (...given: Arguments) => Result {
  let last: { given: Arguments; result: Result } | undefined;
  return (...given) => {
    if (!last?.given.every((value, index) => value === given[index])) last = { given, result: work(...given) };
    return last.result;
  };
}
