const words = (text: string): Set<string> => new Set(text.split(/\s+/));

/** What stands before a noun. A run of words after one of these is very likely the name of a thing. */
export const NOUN_CUES = words(
  'a an the your our their its my his her each every any this these those some no of for about with on in from by per',
);

/** Words that a stop list leaves in, and that can be no part of a subject. */
export const WEAK_WORDS =
  words(`able across actually additional ahead along already always among another anyone anything
  appropriate around available based best better certain current currently different either else enough especially etc even ever
  every everyone everything few first five following four full general get gets getting good great however important include
  included includes including instead e.g i.e last least less let like likely made main make makes making many may might much must
  necessary need needed needs never next often one ones others otherwise overall particular per please possible provide provided
  provides quite rather really regarding related relevant required requires right said second see several shall should since someone
  something sometimes specific still sure take takes therefore thing things third though three throughout thus together toward
  towards two typically unless upon us use used uses using usually various via want way ways well whatever whenever wherever whether will
  within without would yes yet`);

/** Headings and nouns that fit any page. They may be part of a subject, but are none alone. */
export const EMPTY_WORDS =
  words(`about area background basics benefit bit case click conclusion considerations content contents context day
  definitions description detail details document documentation end example examples faq faqs format further goal goals guidance
  guide guidelines help index info information intro introduction issue item items kind learn level link links list lot member
  misc month name new next note notes number objective objectives option order overview page part people person place point
  policy practice practices procedure process purpose question questions reading readings readme reference references requirements
  resource resources result scope section set started starting step steps summary team term time tips topic topics type types week
  welcome work year`);
