mod commands;
mod events;
mod example;
mod faults;
mod links;
mod record;
mod views;
