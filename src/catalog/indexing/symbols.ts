/** A library's files by their paths from its root, with forward slashes. */
export type Files = Map<string, string>;

export interface LibrarySymbol {
  name: string;
  signature: string;
  /** With every overload, or a class's members. */
  declaration: string;
  documentation: string;
  requiredInputs: string[];
  deprecated: boolean;
  members: LibrarySymbol[];
}

export interface Exported {
  module: string;
  name: string;
  symbol: LibrarySymbol;
}
