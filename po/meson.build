translations = i18n.gettext('tilescope', preset: 'glib')[0]

test('translations', find_program('update'), args: '--check', suite: 'data', timeout: 120)
