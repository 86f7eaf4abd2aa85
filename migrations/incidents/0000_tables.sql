CREATE TABLE `dependencies` (
	`from_key` text NOT NULL,
	`from_name` text NOT NULL,
	`to_key` text NOT NULL,
	`to_name` text NOT NULL,
	PRIMARY KEY(`from_key`, `to_key`)
);
--> statement-breakpoint
CREATE TABLE `incidents` (
	`id` integer PRIMARY KEY NOT NULL,
	`started_at` integer NOT NULL,
	`ended_at` integer,
	`is_listed` integer NOT NULL,
	`cause_key` text,
	`troubles` text NOT NULL,
	`links` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `incidents_started` ON `incidents` (`started_at`);--> statement-breakpoint
CREATE INDEX `incidents_ended` ON `incidents` (`ended_at`);--> statement-breakpoint
CREATE TABLE `members` (
	`incident_id` integer NOT NULL,
	`key` text NOT NULL,
	`began_at` integer NOT NULL,
	`is_unsteady` integer NOT NULL,
	`was_alone` integer NOT NULL,
	`was_explained` integer NOT NULL,
	FOREIGN KEY (`incident_id`) REFERENCES `incidents`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `members_key` ON `members` (`key`,`began_at`);--> statement-breakpoint
CREATE INDEX `members_incident` ON `members` (`incident_id`);