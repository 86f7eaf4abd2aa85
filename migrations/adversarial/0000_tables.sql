CREATE TABLE `combinations` (
	`fingerprint` text PRIMARY KEY NOT NULL,
	`recipe` text NOT NULL,
	`question` text NOT NULL,
	`times_asked` integer NOT NULL,
	`first_asked_at` integer NOT NULL,
	`last_asked_at` integer NOT NULL,
	`source_used` text,
	`latency_ms` integer,
	`reason` text,
	`first_reason` text,
	`first_flagged_at` integer,
	`excerpt` text,
	`dismissed` integer NOT NULL
);
