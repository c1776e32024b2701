/* Each command is one file of this folder. main.c has checked the number of operands. */
#pragma once

#include "cli/options.h"

ExitStatus command_round(const Options *options);
ExitStatus command_diff(const Options *options);
ExitStatus command_recover(const Options *options);
ExitStatus command_gate(const Options *options);
ExitStatus command_replay(const Options *options);
ExitStatus command_merge(const Options *options);
ExitStatus command_report(const Options *options);
ExitStatus command_init(const Options *options);
ExitStatus command_suggest(const Options *options);
ExitStatus command_import(const Options *options);
