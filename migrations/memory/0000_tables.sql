CREATE TABLE `links` (
	`fromId` text NOT NULL,
	`type` text NOT NULL,
	`toType` text NOT NULL,
	`toId` text NOT NULL,
	PRIMARY KEY(`fromId`, `type`, `toType`, `toId`)
);
--> statement-breakpoint
CREATE INDEX `by_target` ON `links` (`toType`,`toId`);--> statement-breakpoint
CREATE TABLE `memories` (
	`seq` integer PRIMARY KEY NOT NULL,
	`id` text NOT NULL,
	`kind` text NOT NULL,
	`namespace` text NOT NULL,
	`state` text NOT NULL,
	`origin` text NOT NULL,
	`author` text NOT NULL,
	`occurredAt` integer NOT NULL,
	`recordedAt` integer NOT NULL,
	`validFrom` integer NOT NULL,
	`validTo` integer,
	`expiresAt` integer,
	`lastUsedAt` integer,
	`pinned` integer NOT NULL,
	`withheld` integer NOT NULL,
	`confidence` real NOT NULL,
	`stability` real,
	`speaker` text,
	`thread` text,
	`position` integer,
	`sourceRef` text,
	`name` text,
	`context` text,
	`subject` text,
	`predicate` text,
	`object` text,
	`singleValued` integer NOT NULL,
	`warning` text,
	`version` integer NOT NULL,
	`action` text NOT NULL,
	`changedBy` text NOT NULL,
	`changedAt` integer NOT NULL,
	`reason` text,
	`digest` text,
	`identity` text,
	`size` integer NOT NULL,
	`traits` integer NOT NULL,
	`title` text,
	`headline` text,
	`summary` text,
	`tags` text NOT NULL,
	`text` text NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `memories_id_unique` ON `memories` (`id`);--> statement-breakpoint
CREATE INDEX `by_digest` ON `memories` (`digest`) WHERE digest is not null;--> statement-breakpoint
CREATE INDEX `by_identity` ON `memories` (`identity`) WHERE identity is not null;--> statement-breakpoint
CREATE INDEX `by_thread` ON `memories` (`namespace`,`thread`,`position`) WHERE thread is not null;--> statement-breakpoint
CREATE INDEX `by_name` ON `memories` (`kind`) WHERE name is not null;--> statement-breakpoint
CREATE INDEX `by_subject` ON `memories` (subject collate nocase) WHERE subject is not null;--> statement-breakpoint
CREATE TABLE `reviews` (
	`id` text PRIMARY KEY NOT NULL,
	`kind` text NOT NULL,
	`memoryId` text NOT NULL,
	`otherId` text,
	`reason` text NOT NULL,
	`proposal` text,
	`confidence` real,
	`raisedBy` text NOT NULL,
	`raisedAt` integer NOT NULL,
	`settledAt` integer,
	`outcome` text
);
--> statement-breakpoint
CREATE INDEX `by_memory` ON `reviews` (`memoryId`);--> statement-breakpoint
CREATE INDEX `by_other` ON `reviews` (`otherId`);--> statement-breakpoint
CREATE TABLE `runs` (
	`id` text PRIMARY KEY NOT NULL,
	`job` text NOT NULL,
	`at` integer NOT NULL,
	`effects` text NOT NULL,
	`undoneAt` integer
);
--> statement-breakpoint
CREATE TABLE `tasks` (
	`job` text NOT NULL,
	`seq` integer NOT NULL,
	`queuedAt` integer NOT NULL,
	`dueAt` integer NOT NULL,
	`attempts` integer DEFAULT 0 NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `by_task` ON `tasks` (`seq`,`job`);--> statement-breakpoint
CREATE INDEX `by_due` ON `tasks` (`job`,`dueAt`);--> statement-breakpoint
CREATE TABLE `vectors` (
	`seq` integer NOT NULL,
	`model` text NOT NULL,
	`vector` blob NOT NULL
);
--> statement-breakpoint
CREATE INDEX `by_seq` ON `vectors` (`seq`,`model`);--> statement-breakpoint
CREATE TABLE `versions` (
	`memoryId` text NOT NULL,
	`version` integer NOT NULL,
	`snapshot` text NOT NULL,
	PRIMARY KEY(`memoryId`, `version`)
);
