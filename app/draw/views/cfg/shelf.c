/* The boxes are sorted by their tops, and read as a balanced tree whose root is the middle one. */
#include "app/draw/views/cfg/shelf.h"

typedef struct {
    TsBox box;
    double lowest; /* The greatest bottom in the subtree. */
    guint32 index;
} Entry;

struct TsShelf {
    Entry *entries;
    guint n_entries;
};

static int compare_tops(gconstpointer a, gconstpointer b, G_GNUC_UNUSED gpointer data)
{
    double left = ((const Entry *)a)->box.y, right = ((const Entry *)b)->box.y;
    return (left > right) - (left < right);
}

static double find_lowest(Entry *entries, guint length)
{
    if (length == 0)
        return -G_MAXDOUBLE;
    Entry *root = &entries[length / 2];
    double above = find_lowest(entries, length / 2),
           below = find_lowest(root + 1, (length - 1) / 2);
    root->lowest = MAX(root->box.y + root->box.height, MAX(above, below));
    return root->lowest;
}

TsShelf *ts_shelf_new(const TsBox *boxes, guint n_boxes)
{
    TsShelf *shelf = g_new(TsShelf, 1);
    *shelf = (TsShelf){g_new(Entry, n_boxes), n_boxes};
    for (guint i = 0; i < n_boxes; i++)
        shelf->entries[i] = (Entry){.box = boxes[i], .index = i};
    g_qsort_with_data(shelf->entries, (int)n_boxes, sizeof(Entry), compare_tops, NULL);
    find_lowest(shelf->entries, n_boxes);
    return shelf;
}

void ts_shelf_free(TsShelf *shelf)
{
    g_free(shelf->entries);
    g_free(shelf);
}

static void search(const Entry *entries, guint length, TsBox area, GArray *found)
{
    if (length == 0 || entries[length / 2].lowest < area.y || entries->box.y > area.y + area.height)
        return;
    const Entry *root = &entries[length / 2];
    search(entries, length / 2, area, found);
    if (ts_box_meets(root->box, area))
        g_array_append_val(found, root->index);
    search(root + 1, (length - 1) / 2, area, found);
}

GArray *ts_shelf_find(const TsShelf *shelf, TsBox area)
{
    GArray *found = g_array_new(FALSE, FALSE, sizeof(guint32));
    search(shelf->entries, shelf->n_entries, area, found);
    return found;
}
