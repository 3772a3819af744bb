namespace Cilica;

/// <summary>A map from words other than 0 to objects, without the size of a dictionary and its comparers.</summary>
struct AddressMap
{
    nuint[] _keys;
    object[] _values;
    int _count;

    public readonly object Find(nuint key) => _keys == null ? null : _values[Place(key)];

    public void Set(nuint key, object value)
    {
        if (_keys == null || _count * 2 >= _keys.Length)
            Grow();
        int place = Place(key);
        _count += _keys[place] == 0 ? 1 : 0;
        _keys[place] = key;
        _values[place] = value;
    }

    readonly int Place(nuint key)
    {
        int mask = _keys.Length - 1, place = (int)((uint)key * 0x9e37_79b1 >> 12) & mask;
        while (_keys[place] != key && _keys[place] != 0)
            place = place + 1 & mask;
        return place;
    }

    void Grow()
    {
        AddressMap old = this;
        int length = old._keys == null ? 32 : old._keys.Length * 2;
        this = new AddressMap { _keys = new nuint[length], _values = new object[length] };
        for (int i = 0; i < old._keys?.Length; i++)
            if (old._keys[i] != 0)
                Set(old._keys[i], old._values[i]);
    }
}
