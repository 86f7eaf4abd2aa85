ALTER TABLE `watches` ADD `plan` text;--> statement-breakpoint
ALTER TABLE `watches` ADD `correction` text;