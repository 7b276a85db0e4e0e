#pragma once

/* Call first in main(): takes the user's language and finds the translations. */
void ts_language_init(void);
