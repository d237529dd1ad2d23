# In: a catalogue of terms. Out: the encoder's vector for each of them.
