#include "cli/commands.h"
#include "cli/console.h"
#include "cli/project.h"
#include "workspace/journal.h"
#include "workspace/scratch.h"

ExitStatus command_recover(G_GNUC_UNUSED const Options *options)
{
    /* With no repository, the round's root may be any folder above. */
    g_autofree char *folder = path_real(".");
    while (folder && !journal_exists(folder) && !file_exists(folder, ".git") &&
           !g_str_equal(folder, "/")) {
        g_autofree char *below = folder;
        folder = path_folder(below);
    }
    g_autoptr(Project) project = project_at(folder ? folder : "/");
    scratch_clear_abandoned(project->root);
    if (!journal_exists(project->root)) {
        console_print("Nothing to recover: no round has left a mutant here.\n");
        return EXIT_OK;
    }
    g_autoptr(GError) error = NULL;
    if (!project_lock(project, true, &error))
        return console_fail_with(error);
    console_print("Recovered: the checkout holds no mutant.\n");
    return EXIT_OK;
}
