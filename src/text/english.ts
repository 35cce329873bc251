/** Forms that no suffix rule reaches, each after its base. */
const IRREGULAR = new Map(
  `pay paid,buy bought,spend spent,send sent,lose lost,take took taken,give gave given,make made,go went gone goes,
  get got gotten,keep kept,tell told,say said,sell sold,hold held,find found,bring brought,build built,break broke broken,
  steal stole stolen,write wrote written,drive drove driven,fly flew flown flies,freeze froze frozen,forget forgot forgotten,
  choose chose chosen,begin began begun,speak spoke spoken,teach taught,think thought,know knew known,run ran,eat ate eaten,
  withdraw withdrew withdrawn,lend lent,meet met,come came,become became,see saw seen,die died dies dying,child children,
  person people,man men,woman women,wife wives,license licence licences,center centre centres`
    .split(',')
    .flatMap((group) => {
      const [base = '', ...forms] = group.trim().split(' ');
      return forms.map((form): [string, string] => [form, base]);
    }),
);

/** Words of asking, which the stop list lacks. */
export const ENGLISH_STOP_WORDS: readonly string[] = 'a im ive dont cant please also just'.split(' ');

/** One spelling for irregular forms, and for British and American endings. */
export function regularEnglish(word: string): string {
  return (
    IRREGULAR.get(word) ??
    word.replace(/(?<=.{4})is(?=e[ds]?$|ing$|ations?$)/, 'iz').replace(/(?<=.{3})our(?=s?$|ed$|ite|al$|able$)/, 'or')
  );
}
