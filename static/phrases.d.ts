/** Defined by the bundler, at the top of each script. */
declare const PHRASES: Record<
  string,
  Partial<Record<Intl.LDMLPluralRule, string>> & { other: string; translated?: string }
>;
