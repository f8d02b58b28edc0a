/** Openly licensed faces from npm packages. Each is registered as a family of its own, so no weight is ever faked. */
export const FONTS = {
  bangers: '@fontsource/bangers/files/bangers-latin-400-normal.woff2',
  barlow: '@fontsource/barlow/files/barlow-latin-600-normal.woff2',
  barlowBold: '@fontsource/barlow/files/barlow-latin-700-normal.woff2',
  bitter: '@fontsource/bitter/files/bitter-latin-400-normal.woff2',
  chakraItalic: '@fontsource/chakra-petch/files/chakra-petch-latin-600-italic.woff2',
  cinzel: '@fontsource/cinzel/files/cinzel-latin-700-normal.woff2',
  exoItalic: '@fontsource/exo-2/files/exo-2-latin-700-italic.woff2',
  lilita: '@fontsource/lilita-one/files/lilita-one-latin-400-normal.woff2',
  nunito: '@fontsource/nunito/files/nunito-latin-700-normal.woff2',
  nunitoBlack: '@fontsource/nunito/files/nunito-latin-900-normal.woff2',
  orbitron: '@fontsource/orbitron/files/orbitron-latin-600-normal.woff2',
  oswald: '@fontsource/oswald/files/oswald-latin-500-normal.woff2',
  pixel: '@fontsource/press-start-2p/files/press-start-2p-latin-400-normal.woff2',
  playfair: '@fontsource/playfair-display/files/playfair-display-latin-700-normal.woff2',
  rajdhani: '@fontsource/rajdhani/files/rajdhani-latin-600-normal.woff2',
  robotoMono: '@fontsource/roboto-mono/files/roboto-mono-latin-500-normal.woff2',
  robotoSlab: '@fontsource/roboto-slab/files/roboto-slab-latin-600-normal.woff2',
  segments: '@fontsource/dseg7-classic/files/dseg7-classic-latin-700-normal.woff2',
} as const;

export type FontName = keyof typeof FONTS;

export function familyOf(font: FontName): string {
  return `arena-${font}`;
}
