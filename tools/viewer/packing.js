/**
 * The text that sim/view/packing.cpp packed into an element.
 * @param {Element | null} element
 */
export function unpack(element) {
  const binary = atob(element?.textContent ?? '');
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < binary.length; i++) bytes[i] = binary.charCodeAt(i);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'))).text();
}
