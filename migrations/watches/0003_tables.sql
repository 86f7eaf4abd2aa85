ALTER TABLE `watches` ADD `urgent` integer;--> statement-breakpoint
ALTER TABLE `watches` ADD `snoozed_until` integer;