CREATE TABLE `callables` (
	`id` text PRIMARY KEY NOT NULL,
	`source` text NOT NULL,
	`hash` text NOT NULL,
	`outline` text NOT NULL,
	`detail` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `callables_source` ON `callables` (`source`);--> statement-breakpoint
CREATE TABLE `calls` (
	`id` integer PRIMARY KEY NOT NULL,
	`at` integer NOT NULL,
	`caller` text NOT NULL,
	`callable` text NOT NULL,
	`profile` text NOT NULL,
	`status` integer,
	`duration_ms` integer
);
--> statement-breakpoint
CREATE TABLE `definitions` (
	`source` text NOT NULL,
	`ref` text NOT NULL,
	`schema` text NOT NULL,
	PRIMARY KEY(`source`, `ref`)
);
--> statement-breakpoint
CREATE TABLE `packs` (
	`source` text PRIMARY KEY NOT NULL,
	`pack` blob NOT NULL
);
--> statement-breakpoint
CREATE TABLE `profiles` (
	`name` text PRIMARY KEY NOT NULL,
	`profile` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `sources` (
	`name` text PRIMARY KEY NOT NULL,
	`kind` text NOT NULL,
	`location` text,
	`title` text,
	`version` text,
	`hash` text NOT NULL,
	`callable_count` integer NOT NULL,
	`indexed_at` integer NOT NULL,
	`checked_at` integer NOT NULL,
	`error` text,
	`warnings` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `vectors` (
	`id` text PRIMARY KEY NOT NULL,
	`space` text NOT NULL,
	`vector` blob NOT NULL
);
