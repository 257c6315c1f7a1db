/** English function words, and the letters that contractions leave behind. They are dropped from queries only. */
export const STOP_WORDS: ReadonlySet<string> = new Set(
  `a an the this that these those some any each both all few more most other such own same
   i me my myself we us our ours you your yours he him his she her hers it its itself they them their theirs
   himself herself themselves yourself ourselves what which who whom when where why how
   am is are was were be been being have has had having do does did doing can could will would should
   and but if or because as until while nor so than then once not no only too very just now here there again further
   of at by for with about against between into through during before after above below to from up down in out
   on off over under s t don`.split(/\s+/),
);
