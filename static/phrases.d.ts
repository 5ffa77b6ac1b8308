/** Defined by the bundler, at the top of each script. */
declare const PHRASES: Record<string, { one?: string; other: string }>;
