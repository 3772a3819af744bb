// More words of arguments than a WebAssembly function may take.
using System;
using System.Runtime.CompilerServices;

record struct Q(int Number, long Wide, double Real, string Text);

static class Program
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    static string Take<T>(
        Q a0, Q a1, Q a2, Q a3, Q a4, Q a5, Q a6, Q a7, Q a8, Q a9, Q a10, Q a11, Q a12,
        Q a13, Q a14, Q a15, Q a16, Q a17, Q a18, Q a19, Q a20, Q a21, Q a22, Q a23, Q a24, Q a25,
        Q a26, Q a27, Q a28, Q a29, Q a30, Q a31, Q a32, Q a33, Q a34, Q a35, Q a36, Q a37, Q a38,
        Q a39, Q a40, Q a41, Q a42, Q a43, Q a44, Q a45, Q a46, Q a47, Q a48, Q a49, Q a50, Q a51,
        Q a52, Q a53, Q a54, Q a55, Q a56, Q a57, Q a58, Q a59, Q a60, Q a61, Q a62, Q a63, Q a64,
        Q a65, Q a66, Q a67, Q a68, Q a69, Q a70, Q a71, Q a72, Q a73, Q a74, Q a75, Q a76, Q a77,
        Q a78, Q a79, Q a80, Q a81, Q a82, Q a83, Q a84, Q a85, Q a86, Q a87, Q a88, Q a89, Q a90,
        Q a91, Q a92, Q a93, Q a94, Q a95, Q a96, Q a97, Q a98, Q a99, Q a100, Q a101, Q a102, Q a103,
        Q a104, Q a105, Q a106, Q a107, Q a108, Q a109, Q a110, Q a111, Q a112, Q a113, Q a114, Q a115, Q a116,
        Q a117, Q a118, Q a119, Q a120, Q a121, Q a122, Q a123, Q a124, Q a125, Q a126, Q a127, Q a128, Q a129,
        Q a130, Q a131, Q a132, Q a133, Q a134, Q a135, Q a136, Q a137, Q a138, Q a139, Q a140, Q a141, Q a142,
        Q a143, Q a144, Q a145, Q a146, Q a147, Q a148, Q a149, Q a150, Q a151, Q a152, Q a153, Q a154, Q a155,
        Q a156, Q a157, Q a158, Q a159, Q a160, Q a161, Q a162, Q a163, Q a164, Q a165, Q a166, Q a167, Q a168,
        Q a169, Q a170, Q a171, Q a172, Q a173, Q a174, Q a175, Q a176, Q a177, Q a178, Q a179, Q a180, Q a181,
        Q a182, Q a183, Q a184, Q a185, Q a186, Q a187, Q a188, Q a189, Q a190, Q a191, Q a192, Q a193, Q a194,
        Q a195, Q a196, Q a197, Q a198, Q a199, Q a200, Q a201, Q a202, Q a203, Q a204, Q a205, Q a206, Q a207,
        Q a208, Q a209, Q a210, Q a211, Q a212, Q a213, Q a214, Q a215, Q a216, Q a217, Q a218, Q a219, Q a220,
        Q a221, Q a222, Q a223, Q a224, Q a225, Q a226, Q a227, Q a228, Q a229, Q a230, Q a231, Q a232, Q a233,
        Q a234, Q a235, Q a236, Q a237, Q a238, Q a239, Q a240, Q a241, Q a242, Q a243, Q a244, Q a245, Q a246,
        Q a247, Q a248, Q a249, Q a250, Q a251, Q a252, Q a253, Q a254, Q a255, Q a256, Q a257, Q a258, Q a259,
        byte small, (Q, Q) large, T last)
    {
        GC.Collect();
        return $"{a0} {a224} {a225} {a259} {small} {large} {last}";
    }

    static int s_next;

    static Q N() => new(++s_next, -s_next, s_next / 4.0, s_next.ToString());

    static void Main() => Console.WriteLine(Take(
        N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(),
        N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(),
        N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(),
        N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(),
        N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(),
        N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(),
        N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(),
        N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(),
        N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(),
        N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(),
        N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(),
        N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(),
        N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(), N(),
        200, (N(), N()), N().Text));
}
