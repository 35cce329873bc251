/** The languages that manuals are translated into. Rarer codes are more often something else: `io`, `ts`, `os`, `ai`. */
const CODES = new Set(
  `af am ar az be bg bn bs ca cs cy da de el en eo es et eu fa fi fil fr ga gl gu he hi hr hu hy id is it ja ka kk km kn ko
  ku ky lo lt lv mk ml mn mr ms my nb ne nl nn no pa pl pt ro ru si sk sl sq sr sv sw ta te th tl tr uk ur uz vi zh`.split(
    /\s+/,
  ),
);

/** Countries whose code often stands for their language. */
const BY_COUNTRY = new Map(Object.entries({ cn: 'zh-CN', tw: 'zh-TW', jp: 'ja', kr: 'ko', ua: 'uk' }));

const TAG = /^([a-z]{2,3})(?:[-_](?:hans|hant|latn|cyrl|arab))?(?:[-_](?:[a-z]{2}|\d{3}))?$/i;

/** The tag that a folder or a file's suffix is named for: `pt-BR` for `pt_br`. */
export function readLanguageTag(name: string): string | undefined {
  const code = TAG.exec(name)?.[1]?.toLowerCase() ?? '';
  return CODES.has(code) ? tidyTag(name) : BY_COUNTRY.get(name.toLowerCase());
}

/** In the usual case of each part: `zh-Hans-CN`. */
export function tidyTag(tag: string): string {
  const tidy = (part: string, place: number): string => {
    if (place > 0 && part.length === 2) return part.toUpperCase();
    return place > 0 && part.length === 4 ? part.replace(/^./, (first) => first.toUpperCase()) : part;
  };
  return tag.toLowerCase().split(/[-_]/).map(tidy).join('-');
}

/** `pt` for `pt-BR`. */
export function languageCode(tag: string): string {
  return tag.toLowerCase().split(/[-_]/)[0] ?? '';
}
