export const MAX_TEXT_BYTES = 32 * 1024;

export const MOST_TAGS = 32;
