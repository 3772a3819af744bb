using System;
using System.Runtime.InteropServices;
using static Cilica.WasiFiles;
using DirectoryEntry = Interop.Sys.DirectoryEntry;

namespace Cilica;

/// <summary>Reads a directory whole, since hosts list it anew for each further piece.</summary>
[Supplies("SystemNative_")]
static unsafe class Listings
{
    /// <summary>WASI's entries follow it.</summary>
    internal struct Listing
    {
        public byte* Next, End;
    }

    public static Listing* OpenDir(byte* path)
    {
        Listing* listing = null;
        int error = PathCalls.OpenWith(path, FollowLinks, OnlyDirectory, WriteRights, 0, out int folder);
        if (error == 0)
        {
            for (int room = 16 * 1024, used; ; room *= 8)
            {
                listing = (Listing*)NativeMemory.Realloc(listing, (nuint)(sizeof(Listing) + room));
                listing->Next = (byte*)(listing + 1);
                error = fd_readdir(folder, listing->Next, room, 0, &used);
                listing->End = listing->Next + used;
                if (error != 0 || used < room)
                    break;
            }
            fd_close(folder);
        }
        if (Errors.Check(error) == 0)
            return listing;
        NativeMemory.Free(listing);
        return null;
    }

    /// <summary>Gives -1 at the end.</summary>
    public static int ReadDir(Listing* listing, DirectoryEntry* result)
    {
        if (listing->Next >= listing->End)
            return -1;
        var entry = (Entry*)listing->Next;
        var name = new Span<byte>(entry + 1, entry->NameLength);
        listing->Next += sizeof(Entry) + name.Length;

        // The framework needs a zero after the name, so the name moves back into the entry's padding.
        byte* moved = (byte*)(entry + 1) - 1;
        name.CopyTo(new Span<byte>(moved, name.Length));
        moved[name.Length] = 0;
        *result = new DirectoryEntry { Name = moved, NameLength = name.Length, InodeType = (Interop.Sys.NodeType)FileCalls.UnixKind(entry->Kind) };
        return 0;
    }

    public static int CloseDir(Listing* listing)
    {
        NativeMemory.Free(listing);
        return 0;
    }
}
